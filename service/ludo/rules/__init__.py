"""The rules on offer and the boards' geometry, as clients ask for them."""
