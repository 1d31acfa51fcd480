include $(FLUTEMK)
include $(TESTMK)

PAINTVARS = W H N ROUNDS
SIMFLAGS = cycles=100000

x.npy: ref.py test.rc
	python3 $< $(W) $(H) $(N) $(ROUNDS)

bench.img: bench.obj x.npy
	miset image=bench.obj out=$@ map=bench.map symbol=grid.x data=x.npy
	miset image=$@ out=$@ map=bench.map symbol=grid.y data=y.npy

.PHONY: test
test: bench-sim.core
	miget image=$< map=bench.map symbol=grid.dots order="y x round which _word" data=got-dots.bin
	miget image=$< map=bench.map symbol=grid.y order="y x n _word" data=got-y.bin
	cmp got-dots.bin wanted-dots.bin
	cmp got-y.bin wanted-y.bin
