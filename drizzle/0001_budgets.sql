CREATE TABLE "vayl"."budgets" (
	"tenant" integer NOT NULL,
	"principal" text NOT NULL,
	"month" date NOT NULL,
	"spent" bigint NOT NULL,
	CONSTRAINT "budgets_tenant_principal_pk" PRIMARY KEY("tenant","principal")
);
--> statement-breakpoint
ALTER TABLE "vayl"."budgets" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "vayl"."budgets" ADD CONSTRAINT "budgets_tenant_principal_principals_tenant_id_fk" FOREIGN KEY ("tenant","principal") REFERENCES "vayl"."principals"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE POLICY "tenant_only" ON "vayl"."budgets" AS PERMISSIVE FOR ALL TO public USING (tenant = nullif(current_setting('vayl.tenant', true), '')::integer) WITH CHECK (tenant = nullif(current_setting('vayl.tenant', true), '')::integer);