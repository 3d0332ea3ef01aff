variable "actions" {
  default = ["s3:GetObject", "s3:PutObject"]
}

resource "aws_kms_key" "media" {
  description = "Studio media and masters"
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["ec2.amazonaws.com", "batch.amazonaws.com"]
    }
  }
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = var.actions
    resources = ["arn:aws:s3:::studio-media/*"]
  }
}

data "aws_iam_policy_document" "decrypt" {
  statement {
    actions   = ["kms:Decrypt"]
    resources = [aws_kms_key.media.arn]
  }
}

resource "aws_iam_role" "worker" {
  for_each = toset(["render", "encode"])

  name               = "studio-${each.key}"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

resource "aws_iam_policy" "read" {
  name   = "studio-read"
  policy = data.aws_iam_policy_document.read.json
}

resource "aws_iam_policy" "decrypt" {
  name   = "studio-decrypt"
  policy = data.aws_iam_policy_document.decrypt.json
}
