//! Steps that tell the observer about the step after them.

use std::sync::Arc;

use anywarp_ir::{Order, Scope};

use super::{Step, Target, address};
use crate::observer::{MemoryAccess, Site};

pub fn instruction(site: Site) -> Step {
    Step::scalar(move |cx| {
        cx.notify(&site, |observer, at| observer.instruction(at));
        Ok(())
    })
}

pub fn access(site: Site, target: Target) -> Step {
    let Target { kind, manner, bytes, address, .. } = target;
    Step::scalar(move |cx| {
        if cx.observer.is_some() {
            let addresses = address::generic(cx, manner.space, address);
            let access = MemoryAccess { kind, manner, bytes, addresses };
            cx.notify(&site, |observer, at| observer.access(at, &access));
        }
        Ok(())
    })
}

pub fn fence(site: Site, order: Order, scope: Scope) -> Step {
    Step::scalar(move |cx| {
        cx.notify(&site, |observer, at| observer.fence(at, order, scope));
        Ok(())
    })
}

pub fn host_call(site: Site, name: Arc<str>) -> Step {
    Step::scalar(move |cx| {
        cx.notify(&site, |observer, at| observer.host_call(at, &name));
        Ok(())
    })
}
