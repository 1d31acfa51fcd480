include $(FLUTEMK)
include $(TESTMK)

PAINTVARS = W H STEPS DT
SIMFLAGS = cycles=2000000
RESULTS = now peak trough arrival energy

start-now.bin: ref.py test.rc
	python3 $< $(W) $(H) $(STEPS) $(DT)

bench.img: bench.obj start-now.bin
	miset image=bench.obj out=$@ map=bench.map symbol=sea.now order="y x _word" data=start-now.bin
	miset image=$@ out=$@ map=bench.map symbol=sea.depth order="y x _word" data=start-depth.bin

got-%.bin: bench-sim.core
	miget image=$< map=bench.map symbol=sea.$* data=$@

.PHONY: test
test: $(RESULTS:%=got-%.bin)
	for name in $(RESULTS); do cmp got-$$name.bin wanted-$$name.bin || exit; done
