"""`ask`: a panel's answer to a question about some documents."""
