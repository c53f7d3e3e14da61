"""The query language: a part of the CQL of CQPweb and Sketch Engine."""
