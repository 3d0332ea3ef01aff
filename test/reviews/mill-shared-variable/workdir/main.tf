variable "stage" {
  default = "live"
}

variable "workers" {
  default = 3
}

variable "domain" {
  default = "grain.example"
}

locals {
  prefix = "mill-${var.stage}"
  label = upper(var.stage)
  short = substr(md5(var.stage), 0, 6)
  threads = var.workers * 4
  url = "https://${local.prefix}.${var.domain}"
}

resource "terraform_data" "queue" {
  triggers_replace = "${local.prefix}-queue"
}

resource "terraform_data" "banner" {
  input = local.label
}

resource "terraform_data" "bucket" {
  input = "flour-${local.short}"
}

resource "terraform_data" "site" {
  input = local.url
}

resource "terraform_data" "mail" {
  input = "post@${var.domain}"
}

resource "terraform_data" "pool" {
  input = { threads = local.threads, queue = terraform_data.queue.id }
}

resource "terraform_data" "memory" {
  input = var.workers * 512
}

resource "terraform_data" "fixed" {
  input = { retries = 5 }
}

