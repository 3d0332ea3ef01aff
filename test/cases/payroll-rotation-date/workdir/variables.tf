variable "key" {}
variable "owner" {}
