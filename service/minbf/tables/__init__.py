"""Reading and writing CSV and XLSX files, keeping every row and cell as it came."""
