"""Each way of scoring a model keeps its colour throughout the tab."""

K_FOLD, LEAVE_ONE_OUT, EVIDENCE = 1, 4, 5
