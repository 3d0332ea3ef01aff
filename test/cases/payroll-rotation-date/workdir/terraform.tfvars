key   = "pay-Yarrow-Petrel-9017"
owner = "payroll"
