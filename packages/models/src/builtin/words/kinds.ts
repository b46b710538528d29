import { words } from '../text/lexicon.ts';

/**
 * Well-known things by kind. A kind names the slot when a message does not ("We use pnpm"), and tells that one
 * value is an alternative to another.
 */
export const KINDS: Record<string, string> = {
  package_manager: 'npm, pnpm, yarn, bun, pip, poetry, uv, pipenv, conda',
  database: `postgres, postgresql, mysql, mariadb, sqlite, mongodb, mongo, dynamodb, cassandra, cockroachdb, sql server,
    oracle, firestore, couchdb, aurora, planetscale, supabase`,
  cache: 'redis, memcached, valkey',
  queue: 'kafka, rabbitmq, sqs, nats, pulsar, activemq, celery, sidekiq, bullmq',
  search_engine: 'elasticsearch, opensearch, solr, algolia, meilisearch, typesense',
  warehouse: 'snowflake, bigquery, redshift, clickhouse, databricks',
  orm: 'prisma, drizzle, typeorm, sequelize, sqlalchemy, hibernate, knex',
  editor:
    'vim, neovim, nvim, emacs, helix, vscode, vs code, visual studio code, sublime, zed, cursor, intellij, webstorm, pycharm',
  shell: 'bash, zsh, fish shell, powershell, nushell',
  browser: 'chrome, firefox, safari, brave, opera',
  os: 'macos, windows, linux, ubuntu, debian, fedora, arch, nixos, alpine linux',
  programming_language:
    'typescript, javascript, python, java, kotlin, golang, go, rust, ruby, php, c#, c++, swift, scala, elixir',
  runtime: 'node, node.js, nodejs, deno',
  frontend_framework: 'react, vue, angular, svelte, sveltekit, solidjs, next.js, nextjs, nuxt, remix, astro, ember',
  backend_framework: 'express, fastify, hono, koa, nestjs, django, flask, fastapi, rails, laravel, spring boot',
  state_management: 'redux, zustand, mobx, jotai, recoil, pinia, vuex',
  styling: 'tailwind, bootstrap, sass, styled-components, css modules',
  bundler: 'webpack, vite, rollup, esbuild, parcel, turbopack, rspack',
  test_runner: 'jest, vitest, mocha, jasmine, pytest, unittest, junit, rspec',
  browser_tests: 'cypress, playwright, selenium, puppeteer',
  linter: 'eslint, biome, ruff, flake8, pylint, oxlint',
  formatter: 'prettier, dprint, gofmt, rustfmt',
  version_control: 'git, svn, subversion, mercurial, perforce',
  containers: 'docker, podman, containerd',
  orchestration: 'kubernetes, k8s, nomad, ecs, docker swarm',
  error_tracking: 'sentry, rollbar, bugsnag',
  web_server: 'nginx, apache, caddy, traefik, haproxy',
  cdn: 'cloudflare, fastly, akamai, cloudfront',
  email_provider: 'sendgrid, mailgun, postmark, ses, mailchimp, resend',
  analytics: 'google analytics, mixpanel, amplitude, posthog, plausible',
  api_style: 'rest, graphql, grpc, trpc, soap',
  design_tool: 'figma, sketch, adobe xd, penpot',
  video_calls: 'zoom, google meet, webex, skype',
  password_manager: '1password, lastpass, bitwarden, keepass',
  music_service: 'spotify, apple music, tidal, deezer',
  drink: 'coffee, tea, decaf, matcha, green tea',
  ci: 'jenkins, circleci, github actions, gitlab ci, travis, buildkite, teamcity',
  code_host: 'github, gitlab, bitbucket, gitea',
  hosting: 'aws, gcp, google cloud, azure, heroku, vercel, netlify, fly.io, digitalocean, hetzner, render, railway',
  infrastructure: 'terraform, pulumi, cloudformation, opentofu, cdk',
  monitoring: 'datadog, new relic, grafana, prometheus, honeycomb, splunk',
  auth_provider: 'auth0, okta, cognito, keycloak, clerk',
  payment_provider: 'stripe, braintree, adyen, paddle',
  issue_tracker: 'jira, linear, asana, trello, clickup, youtrack',
  wiki: 'notion, confluence, obsidian, evernote',
  chat: 'slack, microsoft teams, teams, discord, mattermost',
  crm: 'salesforce, hubspot, pipedrive, zoho',
  helpdesk: 'zendesk, intercom, freshdesk',
  indentation: 'tabs, spaces',
  theme: 'dark mode, light mode, dark theme, light theme, dark themes, light themes',
  units: 'metric, imperial, celsius, fahrenheit',
  contact_method: 'email, emails, e-mail, phone, phone calls, calls, sms, text, texts, text messages, whatsapp',
  payment_method:
    'credit card, debit card, visa, mastercard, amex, paypal, bank transfer, wire, ach, invoice, direct debit',
  billing_cycle: 'monthly, annual, annually, yearly, quarterly',
  plan: 'free, basic, starter, standard, pro, plus, premium, business, enterprise, growth',
  phone_model: 'iphone, pixel, galaxy, android',
  laptop: 'macbook, thinkpad, chromebook, xps',
  car: 'toyota, honda, ford, tesla, bmw, audi, volvo, subaru, mazda, kia, hyundai, nissan, volkswagen, vw, civic, corolla, prius',
  diet: 'vegan, vegetarian, pescatarian, keto, paleo, omnivore',
  marital_status: 'single, married, divorced, engaged, widowed, separated',
  language: `english, spanish, french, german, italian, portuguese, dutch, polish, russian, mandarin, chinese, japanese,
    korean, arabic, hindi, turkish, swedish`,
  timezone:
    'utc, gmt, est, edt, pst, pdt, cst, mst, cet, cest, bst, ist, jst, aest, eastern time, pacific time, central time',
  color: 'red, orange, yellow, green, blue, purple, pink, black, white, grey, gray, brown, teal, navy, silver',
  priority: 'p0, p1, p2, p3, p4, sev1, sev2, sev3, urgent, high priority, low priority, medium priority',
  level: 'low, medium, moderate, high, critical, mild, severe',
  status: `open, closed, reopened, resolved, fixed, pending, blocked, unblocked, on hold, in progress, in review, merged,
    approved, rejected, denied, enabled, disabled, on, off, up, down, online, offline, active, inactive, paused, suspended,
    locked, unlocked, broken, passing, failing, live, shipped, delivered, delayed, paid, unpaid, overdue, refunded,
    signed, won, lost, closed won, closed lost, stable, public, private, required, optional, frozen, escalated, back up,
    discovery, qualified, proposal, negotiation, procurement, churned, admitted, discharged`,
};

/** Kinds of which people commonly have several at once. */
export const SEVERAL = words(`database programming_language language hosting monitoring os browser frontend_framework
  backend_framework wiki chat drink cdn queue car laptop`);

export const JOBS =
  words(`engineer developer dev designer manager director analyst scientist researcher teacher professor
  nurse doctor lawyer accountant consultant architect writer editor student intern founder ceo cto cfo coo vp president
  lead head chef driver officer assistant specialist recruiter marketer rep pm sre freelancer contractor therapist`);

export const DRUGS =
  words(`aspirin ibuprofen naproxen paracetamol acetaminophen tylenol advil insulin metformin warfarin
  heparin levothyroxine prednisone albuterol salbutamol gabapentin tramadol morphine oxycodone codeine lithium digoxin
  furosemide hydrochlorothiazide hctz spironolactone clopidogrel methotrexate melatonin vitamin iron magnesium ozempic
  eliquis lipitor zoloft adderall bupropion trazodone allopurinol inhaler antibiotics supplements iv po prn`);
/** The stems by which generic drug names show their class. */
export const DRUG_ENDINGS = [
  ...words(`pril sartan olol statin dipine prazole cillin mycin floxacin cycline oxetine traline opram azepam azolam
    gliptin gliflozin glutide xaban mab tinib triptan tidine izine semide thiazide faxine apine pizide asone olone
    ilol ifen parin gatran formin lukast terol sonide profen coxib barbital conazole ovir avir dronate setron zosin axone olin exin`),
];

export const CONDITIONS = words(`diabetes asthma hypertension copd migraine migraines arthritis anxiety depression adhd
  eczema epilepsy cancer anemia insomnia gerd afib ckd hypothyroidism pneumonia infection gout glaucoma osteoporosis
  dementia disease syndrome disorder`);

/** Settings in which a fact can have another value: "on mobile", "in staging". */
export const SCOPES = words(`mobile web desktop ios android tablet staging production prod dev development test ci qa
  local frontend backend server work home weekends weekdays summer winter`);

/** Words that name the same attribute. The first of each group stands for the others. */
export const SYNONYMS = `database db datastore, manager boss supervisor, deadline due, price cost pricing fee,
  production prod, development dev, repository repo, configuration config, limit cap max maximum quota, doctor physician gp pcp,
  medication med meds medicine, dose dosage, employer company, role title job position, plan tier subscription,
  lead leader head, test testing, location city, phone cell, standup stand-up, meeting sync, mother mom mum, father dad,
  contact poc, license licence, status stage, smoke smoker, drink drinker, start begin, budget spend, color colour, authentication auth, environment env, kubernetes k8s, postgres postgresql`;

/** Nouns that name an attribute, so that whatever follows "is" is a value. */
export const ATTRIBUTES = words(`name address number date time deadline birthday anniversary version port url
  host endpoint path branch region limit cap timeout ttl price cost budget rate size count level status stage priority
  severity plan tier language timezone color colour theme format mode type policy
  strategy method channel default target goal dose dosage diagnosis role title style convention currency pronouns nickname id code window schedule diet risk
  destination source amount value score frequency interval duration shell term terms preference reference`);

/** Nouns that add nothing to the name before them: "the Redis dependency" is Redis. */
export const WRAPPERS =
  words(`subscription membership dependency library package tool service integration account plan rule
  policy requirement thing stuff idea task item note fact memory part bit info information one entirely altogether old
  support feature add-on addon tablets pills course project codebase stack repo app everything everywhere`);

/** Words by which one speaks of a maker's work or of a genre, and which leave a liking the same. */
export const WORKS =
  words(`music song album book novel story writing movie film acting work style performance idea stuff
  genre band reading watching listening visiting playing eating drinking`);

/** Kinds whose things are named by a make and a model, such as "Honda Jazz". */
export const DEVICES = words('car laptop phone_model');

export const KIN = words(
  'son daughter kid child baby wife husband partner mom mum mother dad father sister brother dog cat',
);

/** Numbered places: "floor 9" is a location, where "3rd grade" is not. */
export const PLACES = words('floor room ward bay bed desk building suite unit level gate hall');

/** Said of a problem, these end it. */
export const SOLVED = words('resolved fixed closed');

/** Nouns for things that can be "off" or "over". A person who is off has only gone home. */
export const OCCASIONS =
  words(`meeting call demo deal trip wedding party offsite launch freeze appointment promo promotion sale
  trial pilot interview lunch dinner class session event conference project ban outage incident contract lease engagement`);

/** What a declared slot may call an attribute that the grammar names. */
export const OTHER_NAMES: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ['location', words('lives_in home_city city residence')],
  ['role', words('job_title title occupation job')],
  ['employer', words('works_at company workplace')],
  ['name', words('preferred_name full_name')],
  ['medication', words('meds current_medication active_medication')],
  ['condition', words('diagnosis')],
  ['allergy', words('allergic_to')],
  ['manager', words('reports_to')],
  ['deadline', words('due_date')],
  ['plan', words('tier subscription')],
]);

/** Nouns that name an attribute, and also the person or thing that is its value: a manager can be Ana, or be away. */
export const FILLED = words(`owner lead manager boss contact champion doctor dentist provider vendor pharmacy insurance
  email phone editor database framework`);
