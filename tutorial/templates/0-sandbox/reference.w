// Numbers the values that the sandbox's PEs send.
wide param N;

function fill() {
}
