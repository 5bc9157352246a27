packages:
  - packages/*
  - apps/*
  - tests
