# The rules that lead from a layout to a core. `fabricscope env` writes this file.

SHELL = bash
.DELETE_ON_ERROR:
# Kept, so that the page can open an image after its row has run.
.SECONDARY:

# PAINTVARS holds names of variables, or NAME=VALUE pairs. The shell expands the values.
paint-pairs = $(if $(findstring =,$(PAINTVARS)),$(PAINTVARS),$(foreach name,$(PAINTVARS),$(name)=$($(name))))
# For the names that stand among pairs.
paint-names = $(foreach name,$(PAINTVARS),$(if $(filter file,$(origin $(name))),$(name)="$($(name))";))

# Only `paint` knows which files a layout reads, so it runs each time.
%.obj %.map: %.paint always
	@$(paint-names) pairs=($(filter-out $(paint-pairs),$(row-pairs)) $(paint-pairs)); flags=(); \
	for pair in "$${pairs[@]}"; do \
	  [[ $$pair == *=* ]] || pair="$$pair=$${!pair}"; flags+=("set=$${pair#set=}"); \
	done; set -x; \
	paint arch=$(or $(ARCH),sdr) source=$< image=$*.obj map=$*.map regiondump=$*-region.json lib=. "$${flags[@]}" $(PAINTFLAGS)

%-sim.core %-sim.log: %.img
	set -o pipefail; sim image=$< core=$*-sim.core $(SIMFLAGS) 2>&1 | tee $*-sim.log

# For a project that loads no data.
%.img: %.obj
	cp $< $@

# These have no recipes, so that a project can give them its own.
.PHONY: always check cleanup remove-cores
check: bench-sim.log
cleanup: remove-cores

remove-cores:
	@rm -f *-sim.core
