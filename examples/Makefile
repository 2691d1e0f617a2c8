# An ordinary CUDA Makefile. After `eval "$(anywarp env)"`, `make add` builds add.cu, and so on.
NVCC ?= nvcc

%: %.cu $(wildcard *.h)
	$(NVCC) -O2 -arch=sm_80 -o $@ $<
