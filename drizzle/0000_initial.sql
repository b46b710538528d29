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
	"attempts" smallint DEFAULT 0 NOT NULL,
	"retry_at" timestamp (3) with time zone,
	"code" bit varying,
	"embedding" halfvec,
	CONSTRAINT "vectors_tenant_space_fact_pk" PRIMARY KEY("tenant","space","fact")
);
ALTER TABLE "vayl"."vectors" ALTER "embedding" SET STORAGE MAIN;
--> statement-breakpoint
ALTER TABLE "vayl"."vectors" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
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
ALTER TABLE "vayl"."api_keys" ADD CONSTRAINT "api_keys_tenant_principal_principals_tenant_id_fk" FOREIGN KEY ("tenant","principal") REFERENCES "vayl"."principals"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."principals" ADD CONSTRAINT "principals_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."counters" ADD CONSTRAINT "counters_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."spaces" ADD CONSTRAINT "spaces_tenant_user_id_users_tenant_id_fk" FOREIGN KEY ("tenant","user_id") REFERENCES "vayl"."users"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."users" ADD CONSTRAINT "users_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "audit_by_seq" ON "vayl"."audit" USING btree ("tenant","seq");--> statement-breakpoint
CREATE INDEX "audit_by_user" ON "vayl"."audit" USING btree ("tenant","user_id","id") WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX "api_keys_by_principal" ON "vayl"."api_keys" USING btree ("tenant","principal");--> statement-breakpoint
CREATE UNIQUE INDEX "facts_one_value_per_slot" ON "vayl"."facts" USING btree ("tenant","space","subject","scope") WHERE status = 'ACTIVE' and not list;--> statement-breakpoint
CREATE INDEX "facts_by_subject" ON "vayl"."facts" USING btree ("tenant","space","subject","live","observed_at");--> statement-breakpoint
CREATE INDEX "facts_by_value" ON "vayl"."facts" USING btree ("tenant","space","value","live","subject","observed_at");--> statement-breakpoint
CREATE INDEX "facts_by_entity" ON "vayl"."facts" USING btree ("tenant","space","entity","id") WHERE live and entity is not null;--> statement-breakpoint
CREATE INDEX "facts_by_conversation" ON "vayl"."facts" USING btree ("tenant","space","conversation","id") WHERE conversation is not null;--> statement-breakpoint
CREATE INDEX "facts_live" ON "vayl"."facts" USING btree ("tenant","space","id") WHERE live;--> statement-breakpoint
CREATE INDEX "facts_retired" ON "vayl"."facts" USING btree ("tenant","space","retired_at") WHERE not live;--> statement-breakpoint
CREATE INDEX "facts_waiting" ON "vayl"."facts" USING btree ("tenant","space","id") WHERE status = 'FLAGGED_CONFLICT';--> statement-breakpoint
CREATE INDEX "facts_expiring" ON "vayl"."facts" USING btree ("tenant","expires_at") WHERE live and expires_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "messages_by_idempotency_key" ON "vayl"."messages" USING btree ("tenant","idempotency_key") WHERE idempotency_key is not null;--> statement-breakpoint
CREATE INDEX "messages_by_conversation" ON "vayl"."messages" USING btree ("tenant","conversation","space","id") WHERE conversation is not null;--> statement-breakpoint
CREATE INDEX "vectors_codes" ON "vayl"."vectors" USING btree ("tenant","model","space","live","fact","code");--> statement-breakpoint
CREATE INDEX "spaces_by_user" ON "vayl"."spaces" USING btree ("tenant","user_id");--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."facts" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."messages" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."postings" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."vectors" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."counters" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."spaces" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."users" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);