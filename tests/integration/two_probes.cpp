// Linked with probe.cpp twice over, compiled for two instruction sets.
int first_probe();
int second_probe();

int main() { return first_probe() + second_probe(); }
