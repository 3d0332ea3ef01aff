resource "aws_sqs_queue" "screen" {
  for_each = toset(["one", "two"])
  name     = "screen-${each.key}"
}

resource "aws_sns_topic" "showtimes" {
  name = "showtimes"
}

resource "aws_sqs_queue_policy" "screen" {
  for_each  = { for queue in aws_sqs_queue.screen : queue.url => queue }
  queue_url = each.value.url
  policy    = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Principal = "*", Action = "sqs:SendMessage", Resource = each.value.arn, Condition = { ArnEquals = { "aws:SourceArn" = aws_sns_topic.showtimes.arn } } }] })
}
