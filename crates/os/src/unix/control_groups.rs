//! The memory that a container allows.

use std::fs;
use std::path::Path;

/// The lowest limit of the process's control groups, on a system that has them.
pub fn memory_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    lowest(&groups, |path| fs::read_to_string(path).ok())
}

fn lowest(groups: &str, read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let of_line = |line: &str| {
        let (root, file, group) = match line.split_once(':')?.1.split_once(":/")? {
            ("", group) => ("/sys/fs/cgroup", "memory.max", group),
            ("memory", group) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let limit = |group| read(&Path::new(root).join(group).join(file))?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(of_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_the_group_counts() {
        let files = [
            ("/sys/fs/cgroup/jobs/memory.max", "2000\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/two/memory.max", "1000\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n"),
        ];
        let read = |path: &Path| Some(files.iter().find(|it| Path::new(it.0) == path)?.1.into());
        assert_eq!(lowest("0::/jobs/one\n", read), Some(2000));
        assert_eq!(lowest("0::/jobs/two\n", read), Some(1000));
        assert_eq!(lowest("5:cpu:/jobs\n4:memory:/docker/1\n0::/\n", read), Some(3000));
        assert_eq!(lowest("0::/other\n", read), None);
    }
}
