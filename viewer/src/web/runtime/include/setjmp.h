// WASI has no setjmp. The compiler turns these two calls into those of ../Unwinding.cpp.
#pragma once

typedef void* jmp_buf[4];

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((returns_twice)) int setjmp(jmp_buf target);
__attribute__((noreturn)) void longjmp(jmp_buf target, int value);
#ifdef __cplusplus
}
#endif
