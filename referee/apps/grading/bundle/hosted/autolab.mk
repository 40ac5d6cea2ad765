# Autolab runs this beside autograde.tar and the hand-in.
.PHONY: all
all:
	@tar -xf autograde.tar grader
	@chmod o-rwx autograde.tar 2> /dev/null || true
	@bash grader/run.sh
