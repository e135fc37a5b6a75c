"""Files in and out: sheets and histories as JSON, CSV and workbooks. Pure: bytes to records and back."""
