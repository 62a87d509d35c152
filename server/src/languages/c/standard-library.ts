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
