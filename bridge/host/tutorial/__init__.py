"""The tutorials: real battles with loaded dice and a coach."""
