/** Names that the C library, POSIX and `std` provide, and that programs often write without a qualifier. */
import { words } from '../common/words';

export const LIBRARY_NAMES = words(`
  abort abs accept access acos alloca asin asprintf assert atan atan2 atexit atof atoi atol atoll basename bcopy bind
  bsearch bzero calloc ceil chdir chmod clearerr clock clock_gettime close closedir connect cos dirname dlclose
  dlerror dlopen dlsym dup dup2 errno execv execvp exit exp fabs fclose fcntl fdatasync fdopen feof ferror fflush
  fgetc fgets fileno floor fmod fopen fork fprintf fputc fputs fread free freopen frexp fscanf fseek fseeko fstat
  fsync ftell ftello ftruncate fwrite getc getchar getcwd getenv getline getopt getpid gettimeofday gmtime gmtime_r
  htonl htons inet_ntop inet_pton ioctl isalnum isalpha isatty iscntrl isdigit isfinite isinf islower isnan isprint
  ispunct isspace isupper isxdigit kill labs ldexp listen localtime localtime_r log log10 log2 longjmp lseek lstat
  malloc memchr memcmp memcpy memmem memmove memset mkdir mkstemp mktime mmap munmap nanosleep ntohl ntohs offsetof
  open opendir pclose perror pipe poll popen pow pread printf putc putchar puts pwrite qsort raise rand read readdir
  readlink realloc realpath recv remove rename rewind rmdir round select send setenv setjmp setlocale setsockopt
  setvbuf sigaction signal sin sleep snprintf socket sprintf sqrt srand sscanf stat stderr stdin stdout strcasecmp
  strcat strchr strcmp strcpy strcspn strdup strerror strftime strlcat strlcpy strlen strncasecmp strncat strncmp
  strncpy strndup strnlen strpbrk strrchr strsep strspn strstr strtod strtof strtok strtok_r strtol strtoll strtoul
  strtoull sysconf system tan time tolower toupper ungetc unlink usleep va_arg va_copy va_end va_start vasprintf
  vfprintf vprintf vsnprintf vsprintf waitpid write FILE va_list off_t time_t
  accept4 alarm aligned_alloc alphasort arc4random arc4random_buf bcmp cbrt cfmakeraw chown chroot closefrom closelog
  copy_file_range copysign creat ctime ctime_r daemon difftime dirfd dprintf dup3 epoll_create epoll_create1 epoll_ctl
  epoll_pwait epoll_wait err errx eventfd execl execlp execve explicit_bzero faccessat fallocate fchdir fchmod fchown
  fdopendir ffs flock fls fmax fmemopen fmin fnmatch freeaddrinfo freeifaddrs fstatat fstatfs futimens futimes
  gai_strerror getaddrinfo getdelim getegid getentropy geteuid getgid getgrgid getgrnam gethostbyname gethostname
  getifaddrs getloadavg getlogin getnameinfo getopt_long getpagesize getpass getpeername getppid getprogname getpwnam
  getpwuid getpwuid_r getrandom getrlimit getrusage getsockname getsockopt gettid getuid glob globfree hypot
  if_indextoname if_nametoindex inet_addr inet_aton inet_ntoa isblank isgraph kevent kqueue lchown link llabs llround
  lrint lround madvise memalign memccpy mempcpy memrchr mkdtemp mkfifo mkostemp mktemp mlock modf mprotect mremap
  msync nftw nl_langinfo open_memstream openat openlog openpty pipe2 posix_fadvise posix_fallocate posix_memalign
  posix_spawn ppoll preadv pselect pthread_attr_destroy pthread_attr_init pthread_barrier_destroy pthread_barrier_init
  pthread_barrier_wait pthread_cond_broadcast pthread_cond_destroy pthread_cond_init pthread_cond_signal
  pthread_cond_timedwait pthread_cond_wait pthread_create pthread_detach pthread_equal pthread_exit
  pthread_getspecific pthread_join pthread_key_create pthread_key_delete pthread_mutex_destroy pthread_mutex_init
  pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_once pthread_self pthread_setspecific
  pthread_sigmask putenv pwritev qsort_r random readv reallocarray recvfrom recvmmsg recvmsg regcomp regerror regexec
  regfree rint scandir sched_yield sem_destroy sem_init sem_post sem_timedwait sem_trywait sem_wait sendfile sendmmsg
  sendmsg sendto setgid setproctitle setrlimit setsid setuid shutdown sigaddset sigemptyset signbit sigprocmask
  socketpair srandom statfs statvfs stpcpy strcasestr strchrnul strcoll strerror_r strnstr strptime strsignal
  strtoimax strtold strtonum strtoumax symlink sync syscall syslog tcgetattr tcsetattr timegm tmpfile trunc truncate
  ttyname umask uname unsetenv utime utimensat utimes wait warn warnx wcscmp wcslen wcwidth writev
  std string string_view wstring vector deque list map unordered_map set unordered_set pair unique_ptr shared_ptr
  optional function ostream istream stringstream ostringstream istringstream make_pair make_unique make_shared
`);

export const STANDARD_HEADERS = new Set(
  words(`
    assert complex ctype dirent dlfcn endian err errno fcntl features fenv float getopt glob inttypes io limits link
    locale malloc math memory netdb poll process pthread pwd regex sched search semaphore setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib string strings syslog termios threads time unistd utime wchar
    wctype windows
  `).map((name) => `${name}.h`),
);
