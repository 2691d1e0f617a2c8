// Preloaded, this makes a folder called `full` have no room, and one called `sealed` read-only,
// which permissions would not do for root. A process that finishes a file in `fatal` is killed.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int open64(const char* path, int flags, mode_t mode) {
  if (flags & O_CREAT && strstr(path, "/sealed/")) return errno = EROFS, -1;
  int file = openat(AT_FDCWD, path, flags, mode);
  if (file < 0 || !(flags & O_CREAT) || !strstr(path, "/full/")) return file;
  close(file);
  return openat(AT_FDCWD, "/dev/full", O_WRONLY);
}

int rename(const char* from, const char* to) {
  if (strstr(to, "/fatal/")) raise(SIGKILL);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
