variable "policy" {
  type    = string
  default = null
}

resource "aws_iam_policy" "this" {
  count  = var.policy != null ? 1 : 0
  policy = var.policy
}
