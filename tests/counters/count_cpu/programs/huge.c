// A static array that reaches the addresses at which Valgrind loads itself.
static volatile char array[1600000000];

int main(void) { return array[0]; }
