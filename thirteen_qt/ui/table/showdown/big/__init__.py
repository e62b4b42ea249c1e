"""The showdown of five to eight players, in which each player has a lane, and the lanes sort themselves."""
