// steps STEP…: takes each step in turn. A number is that many FP64 additions; take() has the rest.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define ADD_LOOP(n)                         \
  [[maybe_unused]] volatile double sum = 0; \
  for (long i = 0; i < (n); ++i) sum += 1

__attribute__((noinline)) void add(long n) { ADD_LOOP(n); }

__attribute__((noinline, section("elsewhere"))) void add_elsewhere(long n) { ADD_LOOP(n); }

static void* add_on_thread(void* n) {
  add((long)n);
  return NULL;
}

static void add_in_new_code(long n) {
  const unsigned char code[] = {0xF2, 0x0F, 0x58, 0xC0, 0xC3};  // addsd xmm0, xmm0; ret
  void* page = mmap(NULL, sizeof code, PROT_READ | PROT_WRITE | PROT_EXEC,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(page, code, sizeof code);
  for (long i = 0; i < n; ++i) ((void (*)(void))page)();
}

__attribute__((noinline)) static void fill_stack(long bytes) {
  volatile char array[bytes];
  for (long i = 0; i < bytes; i += 4096) array[i] = 1;
  (void)array[0];
}

// Gives the steps that remain.
static char** take(char** step) {
  const char* argument = step[1];
  const long n = argument != NULL ? atol(argument) : 0;
  if (strcmp(*step, "fork") == 0) {  // the child goes on first, and then the parent
    if (fork() != 0) wait(NULL);
    return step + 1;
  }
  if (strcmp(*step, "killed") == 0) {  // a child that is killed after its additions
    int done[2];
    char byte = 0;
    if (pipe(done) != 0) exit(1);
    const pid_t child = fork();
    if (child == 0) {
      add(n);
      if (write(done[1], &byte, 1) == 1) pause();
    }
    if (read(done[0], &byte, 1) != 1 || kill(child, SIGKILL) != 0) exit(1);
    wait(NULL);
  } else if (strcmp(*step, "exec") == 0) {  // the rest is the command
    execvp(argument, step + 1);
    exit(1);
  } else if (strcmp(*step, "system") == 0) {
    if (system(argument) != 0) exit(1);
  } else if (strcmp(*step, "thread") == 0) {  // it runs alongside the later steps
    pthread_t thread;
    pthread_create(&thread, NULL, add_on_thread, (void*)n);
  } else if (strcmp(*step, "elsewhere") == 0) {
    add_elsewhere(n);
  } else if (strcmp(*step, "new-code") == 0) {
    add_in_new_code(n);
  } else if (strcmp(*step, "stack") == 0) {
    fill_stack(n);
#ifndef STATIC
  } else if (strcmp(*step, "plugin") == 0) {
    void* library = dlopen(argument, RTLD_NOW);
    ((void (*)(long))dlsym(library, "scale"))(500);
    dlclose(library);
#endif
  } else {
    add(atol(*step));
    return step + 1;
  }
  return step + 2;
}

int main(int argc, char** argv) {
  for (char** step = argv + 1; step < argv + argc;) step = take(step);
  pthread_exit(NULL);  // the process ends with its last thread
}
