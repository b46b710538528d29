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
DROP INDEX "vayl"."audit_by_seq";--> statement-breakpoint
ALTER TABLE "vayl"."audit_heads" ADD CONSTRAINT "audit_heads_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."audit_tiles" ADD CONSTRAINT "audit_tiles_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vayl"."receipts" ADD CONSTRAINT "receipts_tenant_tenants_id_fk" FOREIGN KEY ("tenant") REFERENCES "vayl"."tenants"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "receipts_by_user" ON "vayl"."receipts" USING btree ("tenant","user_id","series","id");--> statement-breakpoint
CREATE INDEX "receipts_with_text" ON "vayl"."receipts" USING btree ("tenant","space","series","id") WHERE openings is not null;--> statement-breakpoint
CREATE INDEX "audit_unsealed" ON "vayl"."audit" USING btree ("tenant","id") WHERE seq is null;--> statement-breakpoint
CREATE INDEX "audit_by_seq" ON "vayl"."audit" USING btree ("tenant","seq") WHERE seq is not null;--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit_heads" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."audit_tiles" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."receipts" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);