#!/bin/sh
echo begin
