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
ALTER TABLE "vayl"."deliveries" ADD CONSTRAINT "deliveries_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."deliveries" ADD CONSTRAINT "deliveries_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."acknowledgements" ADD CONSTRAINT "acknowledgements_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."actions" ADD CONSTRAINT "actions_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."actions" ADD CONSTRAINT "actions_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."conversations" ADD CONSTRAINT "conversations_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."feedback" ADD CONSTRAINT "feedback_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."questions" ADD CONSTRAINT "questions_tenant_space_spaces_tenant_id_fk" FOREIGN KEY ("tenant","space") REFERENCES "vayl"."spaces"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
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
CREATE POLICY "tenant_only" ON "vayl"."deliveries" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."acknowledgements" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."actions" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."conversations" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."feedback" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."questions" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);