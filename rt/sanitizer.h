// Whether this code is built for ThreadSanitizer, which gcc and clang each say in their own way.
#ifndef RT_SANITIZER_H
#define RT_SANITIZER_H

#if defined(__SANITIZE_THREAD__)
#define HS_IS_THREAD_SANITIZED
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define HS_IS_THREAD_SANITIZED
#endif
#endif

#endif
