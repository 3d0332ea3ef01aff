variable "release" {}
