CREATE TABLE "vayl"."audit" (
	"tenant" integer NOT NULL,
	"id" uuid NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"action" text NOT NULL,
	"outcome" text NOT NULL,
	"principal" text NOT NULL,
	"user_id" uuid,
	"space" uuid,
	"detail" jsonb NOT NULL,
	"mac" "bytea" NOT NULL,
	"seq" bigint,
	CONSTRAINT "audit_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."audit" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."audit_heads" (
	"tenant" integer PRIMARY KEY NOT NULL,
	"checkpoint" text NOT NULL,
	"purged_before" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "vayl"."audit_heads" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."audit_tiles" (
	"tenant" integer NOT NULL,
	"level" smallint NOT NULL,
	"index" bigint NOT NULL,
	"hashes" "bytea" NOT NULL,
	CONSTRAINT "audit_tiles_tenant_level_index_pk" PRIMARY KEY("tenant","level","index")
);
--> statement-breakpoint
ALTER TABLE "vayl"."audit_tiles" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."budgets" (
	"tenant" integer NOT NULL,
	"principal" text NOT NULL,
	"month" date NOT NULL,
	"spent" bigint NOT NULL,
	CONSTRAINT "budgets_tenant_principal_pk" PRIMARY KEY("tenant","principal")
);
--> statement-breakpoint
ALTER TABLE "vayl"."budgets" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."api_keys" (
	"hash" "bytea" PRIMARY KEY NOT NULL,
	"tenant" integer NOT NULL,
	"principal" text NOT NULL,
	"expires_at" timestamp (3) with time zone,
	"last_used_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "vayl"."principals" (
	"tenant" integer NOT NULL,
	"id" text NOT NULL,
	"profile" "bytea" NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"expires_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "principals_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
CREATE TABLE "vayl"."store" (
	"singleton" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"encrypted" boolean NOT NULL,
	"key_check" "bytea" NOT NULL,
	CONSTRAINT "store_one_row" CHECK (singleton)
);
--> statement-breakpoint
CREATE TABLE "vayl"."tenants" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "vayl"."tenants_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"keys" "bytea" NOT NULL,
	"settings" "bytea",
	"erasure_epoch" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "tenants_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "vayl"."usage" (
	"hour" timestamp (3) with time zone NOT NULL,
	"tenant" integer NOT NULL,
	"name" text NOT NULL,
	"label" text NOT NULL,
	"value" double precision NOT NULL,
	CONSTRAINT "usage_hour_tenant_name_label_pk" PRIMARY KEY("hour","tenant","name","label")
);
--> statement-breakpoint
CREATE TABLE "vayl"."facts" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"id" bigint NOT NULL,
	"subject" bigint NOT NULL,
	"scope" bigint NOT NULL,
	"value" bigint NOT NULL,
	"entity" bigint,
	"conversation" bigint,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"flag" text,
	"list" boolean NOT NULL,
	"removal" boolean NOT NULL,
	"live" boolean NOT NULL,
	"message_id" bigint NOT NULL,
	"replaces" bigint[] NOT NULL,
	"valid_from" timestamp (3) with time zone NOT NULL,
	"valid_to" timestamp (3) with time zone,
	"expires_at" timestamp (3) with time zone,
	"observed_at" timestamp (3) with time zone NOT NULL,
	"learned_at" timestamp (3) with time zone NOT NULL,
	"retired_at" timestamp (3) with time zone,
	"tokens" bigint[] NOT NULL,
	"body" "bytea" NOT NULL,
	CONSTRAINT "facts_tenant_space_id_pk" PRIMARY KEY("tenant","space","id"),
	CONSTRAINT "facts_live_matches_status" CHECK (live = (status in ('ACTIVE', 'FLAGGED_CONFLICT')) and live = (retired_at is null)),
	CONSTRAINT "facts_interval_runs_forward" CHECK (valid_to >= valid_from),
	CONSTRAINT "facts_only_states_are_single" CHECK (list or kind = 'state')
);
--> statement-breakpoint
ALTER TABLE "vayl"."facts" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."messages" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"id" bigint NOT NULL,
	"conversation" bigint,
	"principal" text NOT NULL,
	"observed_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"facts" bigint[] NOT NULL,
	"idempotency_key" uuid,
	"request" uuid,
	"body" "bytea" NOT NULL,
	CONSTRAINT "messages_tenant_space_id_pk" PRIMARY KEY("tenant","space","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."messages" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."postings" (
	"tenant" integer NOT NULL,
	"token" bigint NOT NULL,
	"space" uuid NOT NULL,
	"live" boolean NOT NULL,
	"fact" bigint NOT NULL,
	"count" smallint NOT NULL,
	"length" smallint NOT NULL,
	CONSTRAINT "postings_pk" PRIMARY KEY("tenant","token","space","live","fact","count","length")
);
--> statement-breakpoint
ALTER TABLE "vayl"."postings" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."vectors" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"fact" bigint NOT NULL,
	"live" boolean NOT NULL,
	"model" integer NOT NULL,
	"written" bigint NOT NULL,
	"attempts" smallint DEFAULT 0 NOT NULL,
	"retry_at" timestamp (3) with time zone,
	"code" bit varying,
	"embedding" halfvec,
	CONSTRAINT "vectors_tenant_space_fact_pk" PRIMARY KEY("tenant","space","fact")
);
ALTER TABLE "vayl"."vectors" ALTER "embedding" SET STORAGE MAIN;
--> statement-breakpoint
ALTER TABLE "vayl"."vectors" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."receipts" (
	"tenant" integer NOT NULL,
	"series" text NOT NULL,
	"id" bigint NOT NULL,
	"user_id" uuid NOT NULL,
	"space" uuid,
	"at" timestamp (3) with time zone NOT NULL,
	"payload" jsonb NOT NULL,
	"signature" text NOT NULL,
	"openings" "bytea",
	CONSTRAINT "receipts_tenant_series_id_pk" PRIMARY KEY("tenant","series","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."receipts" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."counters" (
	"tenant" integer NOT NULL,
	"name" text NOT NULL,
	"last" bigint NOT NULL,
	CONSTRAINT "counters_tenant_name_pk" PRIMARY KEY("tenant","name")
);
--> statement-breakpoint
ALTER TABLE "vayl"."counters" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."spaces" (
	"tenant" integer NOT NULL,
	"id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"profile" "bytea" NOT NULL,
	"live_facts" bigint DEFAULT 0 NOT NULL,
	"live_terms" bigint DEFAULT 0 NOT NULL,
	"last_fact" bigint DEFAULT 0 NOT NULL,
	"last_message" bigint DEFAULT 0 NOT NULL,
	"last_vector" bigint DEFAULT 0 NOT NULL,
	"written_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "spaces_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."spaces" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."users" (
	"tenant" integer NOT NULL,
	"id" uuid NOT NULL,
	"key" "bytea",
	"erased_epoch" bigint DEFAULT 0 NOT NULL,
	CONSTRAINT "users_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."users" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."deliveries" (
	"tenant" integer NOT NULL,
	"id" uuid NOT NULL,
	"webhook" text NOT NULL,
	"event" text NOT NULL,
	"space" uuid,
	"facts" bigint[] NOT NULL,
	"status" text NOT NULL,
	"attempts" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"next_at" timestamp (3) with time zone,
	"body" "bytea",
	CONSTRAINT "deliveries_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."deliveries" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."acknowledgements" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"fact" bigint NOT NULL,
	"principal" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "acknowledgements_tenant_space_fact_pk" PRIMARY KEY("tenant","space","fact")
);
--> statement-breakpoint
ALTER TABLE "vayl"."acknowledgements" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."actions" (
	"tenant" integer NOT NULL,
	"id" bigint NOT NULL,
	"tool" text NOT NULL,
	"space" uuid,
	"request" uuid NOT NULL,
	"status" text NOT NULL,
	"requested_by" text NOT NULL,
	"requested_at" timestamp (3) with time zone NOT NULL,
	"decided_by" text,
	"decided_at" timestamp (3) with time zone,
	"body" "bytea" NOT NULL,
	CONSTRAINT "actions_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."actions" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."conversations" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"conversation" bigint NOT NULL,
	"messages" integer NOT NULL,
	"last_message" bigint NOT NULL,
	"first_at" timestamp (3) with time zone NOT NULL,
	"last_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "conversations_tenant_space_conversation_pk" PRIMARY KEY("tenant","space","conversation")
);
--> statement-breakpoint
ALTER TABLE "vayl"."conversations" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."feedback" (
	"tenant" integer NOT NULL,
	"id" bigint NOT NULL,
	"principal" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"body" "bytea" NOT NULL,
	CONSTRAINT "feedback_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."feedback" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vayl"."questions" (
	"tenant" integer NOT NULL,
	"space" uuid NOT NULL,
	"id" uuid NOT NULL,
	"asked" integer NOT NULL,
	"last_at" timestamp (3) with time zone NOT NULL,
	"tokens" bigint[] NOT NULL,
	"body" "bytea" NOT NULL,
	CONSTRAINT "questions_tenant_space_id_pk" PRIMARY KEY("tenant","space","id")
);
--> statement-breakpoint
ALTER TABLE "vayl"."questions" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "vayl"."audit_heads" ADD CONSTRAINT "audit_heads_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."audit_tiles" ADD CONSTRAINT "audit_tiles_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."budgets" ADD CONSTRAINT "budgets_tenant_principal_principals_tenant_id_fk" FOREIGN KEY ("tenant","principal") REFERENCES "vayl"."principals"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."api_keys" ADD CONSTRAINT "api_keys_tenant_principal_principals_tenant_id_fk" FOREIGN KEY ("tenant","principal") REFERENCES "vayl"."principals"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."principals" ADD CONSTRAINT "principals_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."receipts" ADD CONSTRAINT "receipts_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."counters" ADD CONSTRAINT "counters_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."spaces" ADD CONSTRAINT "spaces_tenant_user_id_users_tenant_id_fk" FOREIGN KEY ("tenant","user_id") REFERENCES "vayl"."users"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."users" ADD CONSTRAINT "users_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."deliveries" ADD CONSTRAINT "deliveries_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."deliveries" ADD CONSTRAINT "deliveries_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."acknowledgements" ADD CONSTRAINT "acknowledgements_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."actions" ADD CONSTRAINT "actions_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."actions" ADD CONSTRAINT "actions_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."conversations" ADD CONSTRAINT "conversations_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."feedback" ADD CONSTRAINT "feedback_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."questions" ADD CONSTRAINT "questions_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_by_seq" ON "vayl"."audit" USING btree ("tenant","seq") WHERE seq is not null;--> statement-breakpoint
CREATE INDEX "audit_unsealed" ON "vayl"."audit" USING btree ("tenant","id") WHERE seq is null;--> statement-breakpoint
CREATE INDEX "audit_by_user" ON "vayl"."audit" USING btree ("tenant","user_id","id") WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX "api_keys_by_principal" ON "vayl"."api_keys" USING btree ("tenant","principal");--> statement-breakpoint
CREATE UNIQUE INDEX "facts_one_value_per_slot" ON "vayl"."facts" USING btree ("subject","space","tenant","scope") WHERE status = 'ACTIVE' and not list;--> statement-breakpoint
CREATE INDEX "facts_by_subject" ON "vayl"."facts" USING btree ("subject","space","tenant","live","observed_at","id");--> statement-breakpoint
CREATE INDEX "facts_by_value" ON "vayl"."facts" USING btree ("value","space","tenant","live","subject","observed_at","id");--> statement-breakpoint
CREATE INDEX "facts_by_entity" ON "vayl"."facts" USING btree ("entity","space","tenant","observed_at") WHERE live and entity is not null;--> statement-breakpoint
CREATE INDEX "facts_by_conversation" ON "vayl"."facts" USING btree ("conversation","space","tenant","message_id","id") WHERE conversation is not null;--> statement-breakpoint
CREATE INDEX "facts_live" ON "vayl"."facts" USING btree ("tenant","space","id") WHERE retired_at is null;--> statement-breakpoint
CREATE INDEX "facts_retired" ON "vayl"."facts" USING btree ("tenant","space","retired_at") WHERE retired_at is not null;--> statement-breakpoint
CREATE INDEX "facts_waiting" ON "vayl"."facts" USING btree ("tenant","space","id") WHERE status = 'FLAGGED_CONFLICT';--> statement-breakpoint
CREATE INDEX "facts_expiring" ON "vayl"."facts" USING btree ("tenant","expires_at") WHERE live and expires_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "messages_by_idempotency_key" ON "vayl"."messages" USING btree ("tenant","idempotency_key") WHERE idempotency_key is not null;--> statement-breakpoint
CREATE INDEX "messages_by_conversation" ON "vayl"."messages" USING btree ("tenant","conversation","space","id") WHERE conversation is not null;--> statement-breakpoint
CREATE INDEX "vectors_codes" ON "vayl"."vectors" USING btree ("model","tenant","space","live","written","fact","code");--> statement-breakpoint
CREATE INDEX "receipts_by_user" ON "vayl"."receipts" USING btree ("tenant","user_id","series","id");--> statement-breakpoint
CREATE INDEX "receipts_with_text" ON "vayl"."receipts" USING btree ("tenant","space","series","id") WHERE openings is not null;--> statement-breakpoint
CREATE INDEX "spaces_by_user" ON "vayl"."spaces" USING btree ("user_id","tenant");--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "vayl"."deliveries" USING btree ("tenant","next_at") WHERE next_at is not null;--> statement-breakpoint
CREATE INDEX "deliveries_by_time" ON "vayl"."deliveries" USING btree ("tenant","created_at");--> statement-breakpoint
CREATE INDEX "deliveries_by_space" ON "vayl"."deliveries" USING btree ("tenant","space");--> statement-breakpoint
CREATE UNIQUE INDEX "actions_waiting" ON "vayl"."actions" USING btree ("tenant","request") WHERE status = 'waiting';--> statement-breakpoint
CREATE INDEX "actions_by_space" ON "vayl"."actions" USING btree ("tenant","space");--> statement-breakpoint
CREATE INDEX "actions_by_time" ON "vayl"."actions" USING btree ("tenant","requested_at");--> statement-breakpoint
CREATE INDEX "conversations_by_id" ON "vayl"."conversations" USING btree ("tenant","conversation");--> statement-breakpoint
CREATE INDEX "conversations_by_time" ON "vayl"."conversations" USING btree ("tenant","last_at");--> statement-breakpoint
CREATE INDEX "feedback_by_time" ON "vayl"."feedback" USING btree ("tenant","at");--> statement-breakpoint
CREATE INDEX "questions_by_time" ON "vayl"."questions" USING btree ("tenant","last_at");--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit_heads" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit_tiles" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."budgets" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."facts" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."messages" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."postings" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."vectors" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."receipts" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."counters" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."spaces" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."users" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."deliveries" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."acknowledgements" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."actions" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."conversations" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."feedback" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."questions" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);