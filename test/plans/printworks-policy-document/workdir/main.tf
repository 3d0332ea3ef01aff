resource "aws_s3_bucket" "proofs" {
  bucket = "proofs"
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["${aws_s3_bucket.proofs.arn}/*"]
  }
}

module "reader" {
  source = "./modules/reader"
  policy = data.aws_iam_policy_document.read.json
}
