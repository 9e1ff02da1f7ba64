#!/bin/sh
# usage: workloads.sh SHAPE ENGINES GROUP_SIZE DAYS   prints a scenario with ten jobs for each engine
#
# The shape "plain" is the churn workload: jobs of one to four instances with failover, which stop daily for a minute,
# on engines that crash monthly for an hour. Each other shape changes one thing about it.
exec awk -v shape="$1" -v engines="$2" -v size="$3" -v days="$4" -v jobs=10 '
function draw(n) { seed = (seed * 16807) % 2147483647; return seed % n }

function engine_keys() {
    if (shape == "least-cpu") return "capacity=200 cpu=" draw(2000) / 100
    if (shape == "saturated") return "capacity=200 max-pipelines=8"
    if (shape == "no-backup") return "capacity=23"
    if (shape == "breaches") return "capacity=200 max-pipelines=26"
    return "capacity=200"
}

function engine_labels(group, engine,    labels, label) {
    labels = "g" group ",zone" engine % 3
    if (shape == "labels") for (label = 0; label < 80; label++) if (draw(100) < 40) labels = labels ",l" label
    return shape == "labels" || shape == "zones" ? labels : "g" group
}

function job_keys(group, job,    keys, kinds) {
    keys = "labels=g" group " instances=" 1 + job % 4
    if (shape == "labels") keys = "labels=" sets[draw(2000)] " instances=" 1 + job % 4
    if (shape == "saturated") keys = "labels=g" group
    if (shape == "wide-jobs") keys = "labels=g" group " instances=50"
    if (shape == "least-cpu") keys = keys " cpu=" (1 + draw(200)) / 100
    if (shape == "batch") keys = keys " duration=exp(2d)"
    if (shape == "sources") {
        split("shared,partitioned partitions=12,local,push", kinds, ",")
        print "source s" group "-" job " rate=100/s kind=" kinds[1 + int(job / 4) % (size > 100 ? 2 : 4)]
        keys = keys " source=s" group "-" job " throughput=500/s"
    }
    return keys " failover=on"
}

BEGIN {
    seed = 1
    if (shape == "wide-jobs") jobs /= 20
    for (i = 0; i < 2000; i++) sets[i] = "l" i % 80 ",l" (i + 1 + int(i / 80)) % 80
    if (shape == "random-ties") print "hub ties=random"
    if (shape == "least-cpu" || shape == "pack") print "hub placement=" shape

    for (group = 0; group < engines / size; group++) {
        for (i = 0; i < size; i++) print "engine g" group "-e" i, "labels=" engine_labels(group, i), engine_keys()
        for (i = 0; i < size * jobs; i++) print "job g" group "-j" i, job_keys(group, i)
    }
    if (shape == "auto-scale") for (i = 0; i < 200; i++) print "job auto" i, "instances=-1 labels=g" i % group

    print "at 0 start *"
    print "random crash * after=exp(30d) for=exp(1h)"
    if (shape == "skewed") print "random stop * after=weibull(1d,0.3) for=lognormal(1m,10m)"
    else print "random stop * after=exp(1d) for=1m"
    if (shape == "batch") print "random start g*-j* after=exp(1d)"
    if (shape == "zones") print "random crash label:zone0 after=exp(2d) for=1h together"
    if (shape == "breaches") print "random set g*-e* after=exp(1d) for=exp(20m) cpu=95%"
    if (shape == "always") print "always expect g*-j* instances<=4 status!=queued"
    print "end " days "d"
}'
