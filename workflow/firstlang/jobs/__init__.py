"""One function for each rule. It is called with the rule's inputs, outputs and params, by their names.

A job that reads files from outside the results, such as a corpus, returns their paths.
"""
