/* The stage names are the vendor's. The vendor documents how SFTP, Directory, File Tail and Kafka scale out;
 * every other kind here is model-labelled, from the origin's source code or its name. */
#include "scenario/origins.h"

#include <glib.h>
#include <string.h>

#define STAGE_PREFIX "com_streamsets_pipeline_stage_"

static const Origin ORIGINS[] = {
    {"sftp", SOURCE_SHARED, .stages = "origin_remote_RemoteDownloadDSource"},
    {"s3", SOURCE_SHARED, .stages = "origin_s3_AmazonS3DSource"},
    {"gcs", SOURCE_SHARED, .stages = "cloudstorage_origin_GoogleCloudStorageDSource"},
    {"azure-blob", SOURCE_SHARED, .stages = "origin_client_blob_BlobStorageDSource"},
    {"azure-data-lake", SOURCE_SHARED,
     .stages = "origin_datalake_gen1_DataLakeDSource "
               "origin_datalake_gen2_DataLakeGen2DSource "
               "origin_client_datalake_DataLakeStorageGen2DSource"},
    {"hdfs", SOURCE_SHARED, .stages = "origin_hdfs_HdfsDSource"},
    {"mapr-fs", SOURCE_SHARED, .stages = "origin_maprfs_MapRFSDSource"},
    {"jdbc", SOURCE_SHARED,
     .stages = "origin_jdbc_JdbcDSource "
               "origin_jdbc_MySQLDSource "
               "origin_jdbc_OracleDSource "
               "origin_jdbc_PostgresDSource "
               "origin_jdbc_SQLServerDSource "
               "origin_jdbc_SapHanaDSource"},
    {"jdbc-multitable", SOURCE_SHARED,
     .stages = "origin_jdbc_table_TableJdbcDSource "
               "origin_jdbc_table_MySQLMultitableDSource "
               "origin_jdbc_table_OracleMultitableDSource "
               "origin_jdbc_table_PostgresMultitableDSource "
               "origin_jdbc_table_TableSQLServerDSource"},
    {"oracle-cdc", SOURCE_SHARED,
     .stages = "origin_jdbc_cdc_oracle_OracleCDCDSource "
               "origin_jdbc_cdc_description_OracleCDCDOrigin "
               "origin_jdbc_cdc_descriptiopn_OracleCDCDOrigin"},
    {"sqlserver-cdc", SOURCE_SHARED, .stages = "origin_jdbc_cdc_sqlserver_SQLServerCDCDSource"},
    {"sqlserver-change-tracking", SOURCE_SHARED, .stages = "origin_jdbc_CT_sqlserver_SQLServerCTDSource"},
    {"bigquery", SOURCE_SHARED, .stages = "bigquery_origin_BigQueryDSource"},
    {"snowflake", SOURCE_SHARED, .stages = "origin_snowflake_SnowflakeBulkDSource"},
    {"elasticsearch", SOURCE_SHARED, .stages = "origin_elasticsearch_ElasticsearchDSource"},
    {"couchbase", SOURCE_SHARED, .stages = "origin_couchbase_CouchbaseDSource"},
    {"mongodb", SOURCE_SHARED,
     .stages = "origin_mongodb_MongoDBDSource "
               "origin_mongodb_atlas_MongoDBAtlasDSource"},
    {"mongodb-cdc", SOURCE_SHARED,
     .stages = "origin_mongodb_oplog_MongoDBOplogDSource "
               "origin_mongodb_atlas_cdc_MongoDBAtlasCDCDSource"},
    {"mapr-db", SOURCE_SHARED, .stages = "origin_maprjson_MapRJsonOriginDSource"},
    {"salesforce", SOURCE_SHARED, .stages = "origin_salesforce_ForceDSource"},
    {"omniture", SOURCE_SHARED, .stages = "origin_omniture_OmnitureDSource"},
    {"http-client", SOURCE_SHARED, .stages = "origin_http_HttpClientDSource"},
    {"grpc-client", SOURCE_SHARED, .stages = "origin_grpcclient_GrpcClientDSource"},
    {"websocket-client", SOURCE_SHARED, .stages = "origin_websocket_WebSocketClientDSource"},
    {"mqtt", SOURCE_SHARED, .stages = "origin_mqtt_MqttClientDSource"},
    {"opc-ua", SOURCE_SHARED, .stages = "origin_opcua_OpcUaClientDSource"},
    {"redis", SOURCE_SHARED, .stages = "origin_redis_RedisDSource"},
    {"cron", SOURCE_SHARED, .stages = "origin_scheduler_SchedulerDPushSource"},
    {"start-jobs", SOURCE_SHARED,
     .stages = "origin_startJob_StartJobDSource "
               "origin_startPipeline_StartPipelineDSource"},

    {"postgres-cdc", SOURCE_SHARED, .one_reader = true,
     .stages = "origin_jdbc_cdc_postgres_PostgresCDCDSource"},
    {"mysql-binlog", SOURCE_SHARED, .one_reader = true,
     .stages = "origin_binlog_MySQLBinLogDSource "
               "origin_mysql_MysqlDSource"},

    {"directory", SOURCE_LOCAL, .stages = "origin_spooldir_SpoolDirDSource"},
    {"file-tail", SOURCE_LOCAL, .stages = "origin_logtail_FileTailDSource"},
    {"sensor", SOURCE_LOCAL, .stages = "origin_sensorreader_SensorReaderDSource"},
    {"system-metrics", SOURCE_LOCAL, .stages = "origin_systemmetrics_SystemMetricsDSource"},
    {"windows-event-log", SOURCE_LOCAL, .stages = "origin_windows_WindowsEventLogDSource"},

    {"kafka", SOURCE_PARTITIONED,
     .stages = "origin_kafka_KafkaDSource "
               "origin_multikafka_MultiKafkaDSource"},
    {"kinesis", SOURCE_PARTITIONED, .stages = "origin_kinesis_KinesisDSource"},
    {"event-hubs", SOURCE_PARTITIONED, .stages = "origin_eventhubs_EventHubConsumerDSource"},
    {"pubsub", SOURCE_PARTITIONED, .stages = "pubsub_origin_PubSubDSource"},
    {"sqs", SOURCE_PARTITIONED, .stages = "origin_sqs_SqsDSource"},
    {"rabbitmq", SOURCE_PARTITIONED, .stages = "origin_rabbitmq_RabbitDSource"},
    {"mapr-streams", SOURCE_PARTITIONED,
     .stages = "origin_maprstreams_MapRStreamsDSource "
               "origin_maprstreams_MultiMapRStreamsDSource"},
    {"mapr-db-cdc", SOURCE_PARTITIONED, .stages = "origin_cdc_maprdb_MapRDBCDCDSource"},

    {"http-server", SOURCE_PUSH,
     .stages = "origin_httpserver_HttpServerDPushSource "
               "origin_httpserver_nifi_NiFiHttpServerDPushSource "
               "origin_httptokafka_HttpToKafkaDSource"},
    {"rest-service", SOURCE_PUSH, .stages = "origin_restservice_RestServiceDPushSource"},
    {"websocket-server", SOURCE_PUSH, .stages = "origin_websocketserver_WebSocketServerDPushSource"},
    {"coap-server", SOURCE_PUSH, .stages = "origin_coapserver_CoapServerDPushSource"},
    {"tcp-server", SOURCE_PUSH, .stages = "origin_tcp_TCPServerDSource"},
    {"udp", SOURCE_PUSH,
     .stages = "origin_udp_UDPDSource "
               "origin_udp_MultithreadedUDPDSource "
               "origin_udptokafka_UDPToKafkaDSource"},
    {"sdc-rpc", SOURCE_PUSH,
     .stages = "origin_sdcipc_SdcIpcDSource "
               "origin_sdcipcwithbuffer_SdcIpcWithDiskBufferDSource "
               "origin_ipctokafka_SdcIpcToKafkaDSource"},

    {"jms", SOURCE_PARTITIONED, .stages = "origin_jms_JmsDSource",
     .doubt = "instances split a JMS queue, but each reads all of a topic (kind=shared)"},
    {"pulsar", SOURCE_SHARED, .one_reader = true,
     .stages = "origin_pulsar_PulsarDSource "
               "origin_pulsarmultithread_PulsarDSourceMultiThread",
     .doubt = "an exclusive subscription takes one reader, but a shared one is split (kind=partitioned)"},
    {"script", SOURCE_SHARED,
     .stages = "origin_groovy_GroovyDSource "
               "origin_javascript_JavascriptDSource "
               "origin_jython_JythonDSource",
     .doubt = "the script decides what each instance reads"},
    {"generator", SOURCE_SHARED,
     .stages = "devtest_RandomDataGeneratorSource "
               "devtest_RandomSource "
               "devtest_rawdata_RawDataDSource "
               "devtest_replaying_SnapshotReplayDSource",
     .doubt = "each instance makes up records of its own, which count here as duplicates"},
    {"hadoop-cluster", SOURCE_SHARED,
     .stages = "origin_hdfs_cluster_ClusterHdfsDSource "
               "origin_maprfs_ClusterMapRFSDSource",
     .doubt = "cluster mode reads on the Hadoop cluster, which is not simulated"},
};

uint32_t origin_count(void) {
    return G_N_ELEMENTS(ORIGINS);
}

const Origin *origin_at(uint32_t row) {
    return &ORIGINS[row];
}

uint32_t origin_find(const char *name) {
    for (uint32_t row = 0; row < origin_count(); row++)
        if (g_ascii_strcasecmp(ORIGINS[row].name, name) == 0) return row;
    return NO_ID;
}

static bool has_word(const char *words, const char *word) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strncmp(words, word, length) == 0 && word[length] == '\0') return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

uint32_t origin_of_stage(const char *stage_name) {
    if (!g_str_has_prefix(stage_name, STAGE_PREFIX)) return NO_ID;
    for (uint32_t row = 0; row < origin_count(); row++)
        if (has_word(ORIGINS[row].stages, stage_name + strlen(STAGE_PREFIX))) return row;
    return NO_ID;
}
