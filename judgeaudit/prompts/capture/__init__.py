"""Records what a harness sends to its model, and works out the judge from that."""
