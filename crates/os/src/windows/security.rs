//! Who owns a file and who may write to it. Accounts are compared as text, such as `S-1-5-18`.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::LazyLock;

use windows_sys::Win32::Foundation::{GENERIC_ALL, GENERIC_WRITE, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, GetSecurityInfo,
    SDDL_REVISION_1, SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, DACL_SECURITY_INFORMATION, GetAce, GetSecurityDescriptorDacl,
    GetSecurityDescriptorOwner, GetTokenInformation, OWNER_SECURITY_INFORMATION,
    PSECURITY_DESCRIPTOR, PSID, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CreateDirectoryW, FILE_ADD_FILE, FILE_ADD_SUBDIRECTORY, FILE_DELETE_CHILD, WRITE_DAC,
    WRITE_OWNER,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

use crate::checked;

/// The system itself, and the group of administrators.
const ADMINISTRATORS: [&str; 2] = ["S-1-5-18", "S-1-5-32-544"];
/// Everyone, authenticated users, interactive users, and the group of users.
const ANYONE: [&str; 4] = ["S-1-1-0", "S-1-5-11", "S-1-5-4", "S-1-5-32-545"];
const WRITING: u32 = GENERIC_ALL
    | GENERIC_WRITE
    | FILE_ADD_FILE
    | FILE_ADD_SUBDIRECTORY
    | FILE_DELETE_CHILD
    | WRITE_DAC
    | WRITE_OWNER;
/// The kind of entry that grants access.
const ALLOWED: u8 = 0;

fn terminated(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// # Safety
/// The identifier is valid or null.
unsafe fn account(identifier: PSID) -> Option<String> {
    let mut text = null_mut();
    // SAFETY: the system gives a terminated string, which is freed once.
    unsafe {
        (!identifier.is_null() && ConvertSidToStringSidW(identifier, &mut text) != 0)
            .then_some(())?;
        let units: Vec<_> = (0..).map(|at| *text.add(at)).take_while(|&unit| unit != 0).collect();
        LocalFree(text.cast());
        String::from_utf16(&units).ok()
    }
}

/// The account that this process runs under.
pub fn user() -> Option<&'static str> {
    static USER: LazyLock<Option<String>> = LazyLock::new(|| {
        // The record is followed by an identifier of at most 68 bytes.
        let (mut token, mut record) = (null_mut(), [0_u64; 16]);
        let (bytes, record) = (size_of_val(&record) as u32, record.as_mut_ptr());
        // SAFETY: the handle is new, and the buffer is as long as it is said to be.
        unsafe {
            (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token) != 0).then_some(())?;
            let _closed = OwnedHandle::from_raw_handle(token);
            (GetTokenInformation(token, TokenUser, record.cast(), bytes, &mut 0) != 0)
                .then(|| account((*record.cast::<TOKEN_USER>()).User.Sid))?
        }
    });
    USER.as_deref()
}

/// An owner and a list of who may do what.
pub struct Descriptor(PSECURITY_DESCRIPTOR);

impl Descriptor {
    pub fn of(file: &File) -> io::Result<Self> {
        let wanted = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
        let (handle, mut all) = (file.as_raw_handle(), null_mut());
        let (no_account, no_list) = (null_mut(), null_mut());
        // SAFETY: the handle is open, and the parts that are not wanted may be null.
        let status = unsafe {
            GetSecurityInfo(
                handle,
                SE_FILE_OBJECT,
                wanted,
                no_account,
                no_account,
                no_list,
                no_list,
                &mut all,
            )
        };
        if status == 0 { Ok(Self(all)) } else { Err(io::Error::from_raw_os_error(status as i32)) }
    }

    /// Inherits nothing, and gives this user and the administrators all rights on all below.
    pub fn private() -> io::Result<Self> {
        let user = user().ok_or_else(|| io::Error::other("this process's user is not known"))?;
        let grants = [user].into_iter().chain(ADMINISTRATORS);
        let grants: String = grants.map(|account| format!("(A;OICI;FA;;;{account})")).collect();
        let (text, mut all) = (terminated(format!("D:P{grants}")), null_mut());
        // SAFETY: the text is terminated, and the size may be null.
        let is_made = unsafe {
            ConvertStringSecurityDescriptorToSecurityDescriptorW(
                text.as_ptr(),
                SDDL_REVISION_1,
                &mut all,
                null_mut(),
            )
        };
        checked(is_made != 0).map(|()| Self(all))
    }

    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: self.0,
            bInheritHandle: 0,
        };
        // SAFETY: the path is terminated, and the descriptor is valid.
        checked(unsafe { CreateDirectoryW(terminated(path).as_ptr(), &attributes) } != 0)
    }

    pub fn has_trusted_owner(&self) -> bool {
        let mut owner = null_mut();
        // SAFETY: the descriptor is valid, and the owner lies in it.
        let owner = unsafe {
            GetSecurityDescriptorOwner(self.0, &mut owner, &mut 0);
            account(owner)
        };
        owner.is_some_and(|owner| Some(&*owner) == user() || ADMINISTRATORS.contains(&&*owner))
    }

    /// No list at all allows everything.
    pub fn lets_anyone_write(&self) -> bool {
        let mut list = null_mut();
        // SAFETY: the descriptor is valid. The list lies in it, and each entry tells its own kind.
        unsafe {
            GetSecurityDescriptorDacl(self.0, &mut 0, &mut list, &mut 0);
            let lets_write = |index: u16| {
                let mut entry = null_mut();
                if GetAce(list, index.into(), &mut entry) == 0 {
                    return true;
                }
                let entry = entry.cast::<ACCESS_ALLOWED_ACE>();
                (*entry).Header.AceType == ALLOWED
                    && (*entry).Mask & WRITING != 0
                    && account((&raw mut (*entry).SidStart).cast())
                        .is_none_or(|account| ANYONE.contains(&&*account))
            };
            list.is_null() || (0..(*list).AceCount).any(lets_write)
        }
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // SAFETY: the system allocated it for us.
        unsafe { LocalFree(self.0) };
    }
}
