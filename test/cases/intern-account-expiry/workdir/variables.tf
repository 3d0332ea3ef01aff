variable "until" {}
