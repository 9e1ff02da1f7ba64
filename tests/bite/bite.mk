# make bite                breaks each rule in turn, and shows which tests notice
# make bite RULES='P2 F'   only the rules whose numbers begin so

.PHONY: bite
bite:
	tests/bite/bite.sh $(RULES)
