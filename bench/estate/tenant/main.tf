variable "name" {}
variable "image" {}
variable "retention" {}
variable "password" {}
variable "tags" {}

locals {
  queues = toset([for i in range(23) : "q${i}"])
  launch = { template = cloud_template.web.id, version = cloud_template.web.latest_version }
}

resource "cloud_template" "web" {
  name  = "${var.name}-web"
  image = var.image
  tags  = var.tags
}

resource "cloud_group" "web" {
  name   = "${var.name}-web"
  image  = var.image
  launch = "${local.launch.template}:${local.launch.version}"
  tags   = var.tags
}

resource "cloud_database" "main" {
  name     = "${var.name}-main"
  password = var.password
  tags     = var.tags
}

resource "cloud_service" "api" {
  name         = "${var.name}-api"
  database_url = "postgres://app:${var.password}@${cloud_database.main.id}/app"
  queues       = [for queue in cloud_queue.jobs : queue.arn]
  tags         = var.tags
}

resource "cloud_queue" "jobs" {
  for_each = local.queues

  name      = "${var.name}-${each.key}"
  retention = var.retention
  tags      = var.tags
}

resource "cloud_alarm" "backlog" {
  for_each = cloud_queue.jobs

  name   = "${each.value.name}-backlog"
  policy = jsonencode({ Action = "queue:Read", Resource = each.value.arn })
  tags   = var.tags
}
