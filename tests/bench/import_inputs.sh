#!/bin/sh
# Prints an input for timing `hubsim import`.
#
#   import_inputs.sh csv COUNT    that many CPU readings of 100 engines, for `import trace FILE --as cpu`
#   import_inputs.sh jobs COUNT   that many jobs, each in an API reply and in an export, and a tenth as many
#                                 engines, for `import hub FILE`
set -eu

readings() {
    awk -v count="$1" 'BEGIN {
        print "timestamp,host,cpu"
        for (row = 0; row < count; row++) {
            minute = int(row / 100)
            day = int(minute / 1440)
            printf "%d-%02d-%02dT%02d:%02d:00Z,sdc-%d,%.2f\n", 2024 + int(day / 336), int(day / 28) % 12 + 1,
                day % 28 + 1, int(minute / 60) % 24, minute % 60, row * 37 % 100 + 1, row * 7919 % 10007 / 101
        }
    }'
}

# The awk program writes JSON's quotes as backquotes, and those within a string as tildes.
fleet() {
    awk -v count="$1" '
    function id(kind, number) { return sprintf("%s%07x-5d1c-4e7a-9b3f-6a2c8e4d0f17", kind, number) }
    function job(j) {
        return sprintf("`id`:`%s`,`name`:`Load table %d`,`description`:null,`pipelineName`:`Table %d`," \
            "`pipelineId`:`%s`,`pipelineCommitLabel`:`v1`,`labels`:[`prod`],`numInstances`:2," \
            "`migrateOffsets`:%s,`statsRefreshInterval`:60000,`runtimeParameters`:`{}`,`edge`:false," \
            "`jobTemplate`:false,`executorType`:`COLLECTOR`,`maxRetriesForFailedJob`:-1,`globalMaxRetries`:-1," \
            "`jobDeleted`:false", id("a", j), j, j, id("b", j), j % 3 ? "true" : "false")
    }
    BEGIN {
        engines = int(count / 10) + 2
        split("multikafka_MultiKafkaDSource s3_AmazonS3DSource jdbc_JdbcDSource", origins, " ")
        for (e = 0; e < engines; e++)
            printf "%s{`id`:`%s`,`httpUrl`:`https://sdc-%d.example.net:18630`,`labels`:[`prod`]," \
                "`reportedLabels`:[`zone-%d`],`responding`:true,`executorType`:`COLLECTOR`,`cpuLoad`:%d.5," \
                "`memoryUsedPercentage`:0.4,`pipelinesCount`:21,`maxCpuLoad`:80,`maxMemoryUsed`:100," \
                "`maxPipelinesRunning`:1000000}\n", e ? "," : "[", id("e", e), e, e % 3, 20 + e % 50
        printf "]\n{`totalCount`:%d,`offset`:0,`len`:-1,`data`:[\n", count
        for (j = 0; j < count; j++)
            printf "%s{%s,`currentJobStatus`:{`status`:`ACTIVE`,`color`:`GREEN`,`sdcIds`:[`%s`,`%s`]}}\n",
                j ? "," : "", job(j), id("e", 2 * j % engines), id("e", (2 * j + 1) % engines)
        print "]}"
        for (j = 0; j < count; j++)
            printf "{`minimalJobJson`:{%s},`commitPipelineJson`:{`pipelineDefinition`:`{~title~:~Table %d~," \
                "~stages~:[{~stageName~:~com_streamsets_pipeline_stage_origin_%s~,~configuration~:" \
                "[{~name~:~conf.numberOfThreads~,~value~:2}]}]}`}}\n", job(j), j, origins[j % 3 + 1]
    }' | sed 's/`/"/g; s/~/\\"/g'
}

case "$#:${1-}" in
2:csv) readings "$2" ;;
2:jobs) fleet "$2" ;;
*)
    echo "usage: $0 csv|jobs COUNT" >&2
    exit 2
    ;;
esac
