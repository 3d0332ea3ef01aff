variable "batch" {}
