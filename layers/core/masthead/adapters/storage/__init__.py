"""The one table, on SQLite and on DynamoDB."""
