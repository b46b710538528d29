import type { z } from 'zod';
import type { declaredSlots } from './slots.ts';

type Slots = z.input<typeof declaredSlots>;

const assistant: Slots = [
  { name: 'preferred_name', description: 'What the user likes to be called.', aliases: ['nickname', 'goes_by'] },
  { name: 'home_city', description: 'Where the user lives now.', aliases: ['residence', 'lives_in'] },
  { name: 'time_zone', description: 'The zone for times and reminders.', aliases: ['tz'] },
  { name: 'preferred_language', description: 'The language to answer in.', aliases: ['reply_language'] },
  { name: 'employer', description: 'Who the user works for.', aliases: ['workplace', 'works_at'] },
  { name: 'job_title', description: 'What the user does for a living.', aliases: ['occupation', 'profession'] },
  {
    name: 'dietary_restriction',
    description: 'Food that the user avoids.',
    aliases: ['diet', 'dietary_restrictions'],
    category: 'health',
    multi: true,
  },
  {
    name: 'allergy',
    description: 'Something that the user is allergic to.',
    aliases: ['allergies', 'allergic_to'],
    category: 'health',
    multi: true,
    confirm: 'removal',
  },
  {
    name: 'interest',
    description: 'A hobby or a topic that the user follows.',
    aliases: ['interests', 'hobby', 'hobbies'],
    multi: true,
  },
];

const clinical: Slots = [
  {
    name: 'allergy',
    description: 'A substance that the patient reacts to, with the reaction if known.',
    aliases: ['allergies', 'allergic_to', 'drug_allergy'],
    category: 'allergy',
    multi: true,
    verbatim: true,
    confirm: 'removal',
  },
  {
    name: 'active_medication',
    description: 'A medicine being taken now, with dose, route and frequency.',
    aliases: ['medication', 'medications', 'current_medication', 'meds', 'prescription'],
    category: 'medication',
    multi: true,
    verbatim: true,
    confirm: 'removal',
  },
  {
    name: 'diagnosis',
    description: 'A condition that has been diagnosed and is not resolved.',
    aliases: ['diagnoses', 'condition', 'conditions'],
    category: 'diagnosis',
    multi: true,
    confirm: 'removal',
  },
  {
    name: 'code_status',
    description: 'Whether to attempt resuscitation.',
    aliases: ['resuscitation_status', 'dnr_status'],
    category: 'directive',
    verbatim: true,
    confirm: 'review',
  },
  {
    name: 'blood_type',
    description: 'ABO group and Rh factor.',
    aliases: ['blood_group'],
    category: 'identity',
    verbatim: true,
    confirm: 'review',
  },
  {
    name: 'weight',
    description: 'The latest body weight, with its unit.',
    aliases: ['body_weight'],
    category: 'measurement',
    verbatim: true,
  },
  {
    name: 'primary_clinician',
    description: 'Who is responsible for the care.',
    aliases: ['attending', 'primary_doctor', 'gp'],
  },
  { name: 'emergency_contact', description: 'Who to call, and how.', aliases: ['next_of_kin'], confirm: 'auto' },
];

const coding: Slots = [
  {
    name: 'programming_language',
    description: 'A language that the project is written in.',
    aliases: ['programming_languages'],
    multi: true,
  },
  { name: 'framework', description: 'The main application framework.', aliases: ['web_framework', 'app_framework'] },
  {
    name: 'state_management',
    description: 'The library that holds client state.',
    aliases: ['state', 'state_library'],
  },
  { name: 'database', description: 'The primary data store.', aliases: ['db', 'primary_database'] },
  { name: 'package_manager', description: 'What installs dependencies.', aliases: ['dependency_manager'] },
  { name: 'test_runner', description: 'What runs the tests.', aliases: ['test_framework', 'testing_framework'] },
  { name: 'test_command', description: 'The exact command that runs the tests.', verbatim: true },
  {
    name: 'default_branch',
    description: 'The branch that changes are merged into.',
    aliases: ['main_branch'],
    verbatim: true,
  },
  {
    name: 'deploy_target',
    description: 'Where production runs.',
    aliases: ['hosting', 'deployment_target'],
    category: 'operations',
  },
  {
    name: 'convention',
    description: 'A rule that code in this project follows.',
    aliases: ['conventions', 'coding_standard'],
    category: 'convention',
    multi: true,
  },
];

const finance: Slots = [
  {
    name: 'payout_account',
    description: 'The account that money is sent to.',
    aliases: ['bank_account', 'iban', 'account_number'],
    category: 'payment',
    verbatim: true,
    confirm: 'review',
  },
  {
    name: 'credit_limit',
    description: 'The most that may be owed, with its currency.',
    aliases: ['credit_line'],
    category: 'limit',
    verbatim: true,
    confirm: 'review',
  },
  {
    name: 'kyc_status',
    description: 'How far identity checks have got.',
    aliases: ['kyc', 'verification_status'],
    category: 'compliance',
    confirm: 'review',
  },
  {
    name: 'account_restriction',
    description: 'A hold, freeze or sanction in force.',
    aliases: ['account_restrictions', 'account_hold'],
    category: 'compliance',
    multi: true,
    confirm: 'removal',
  },
  {
    name: 'authorised_signer',
    description: 'Someone who may give instructions.',
    aliases: ['authorized_signer', 'signatory'],
    category: 'authority',
    multi: true,
    confirm: 'review',
  },
  {
    name: 'beneficiary',
    description: 'Someone named to receive the assets.',
    aliases: ['beneficiaries'],
    category: 'authority',
    multi: true,
    confirm: 'review',
  },
  {
    name: 'risk_tolerance',
    description: 'How much loss the client accepts.',
    aliases: ['risk_appetite', 'risk_profile'],
    category: 'suitability',
    confirm: 'review',
  },
  {
    name: 'tax_residency',
    description: 'The country where tax is due.',
    aliases: ['tax_residence'],
    category: 'compliance',
    confirm: 'auto',
  },
];

const sales: Slots = [
  {
    name: 'deal_stage',
    description: 'Where the deal stands in the pipeline.',
    aliases: ['stage', 'pipeline_stage'],
    category: 'lead',
  },
  {
    name: 'budget',
    description: 'What the buyer can spend, with its currency.',
    aliases: ['deal_budget'],
    category: 'lead',
    verbatim: true,
  },
  { name: 'decision_maker', description: 'Who signs.', aliases: ['economic_buyer'], category: 'lead' },
  {
    name: 'close_date',
    description: 'When the deal is expected to close.',
    aliases: ['expected_close'],
    category: 'lead',
  },
  {
    name: 'next_meeting',
    description: 'The next call or visit that has been agreed.',
    aliases: ['next_call', 'appointment'],
    category: 'appointment',
  },
  { name: 'competitor', description: 'Another vendor under consideration.', aliases: ['competitors'], multi: true },
  { name: 'objection', description: 'A concern that is still open.', aliases: ['objections'], multi: true },
  {
    name: 'agreed_discount',
    description: 'The discount that has been promised.',
    aliases: ['discount'],
    category: 'commitment',
    verbatim: true,
    confirm: 'review',
  },
  {
    name: 'contact_consent',
    description: 'Whether and how they may be contacted.',
    aliases: ['marketing_consent'],
    category: 'consent',
    confirm: 'auto',
  },
];

const support: Slots = [
  {
    name: 'plan',
    description: 'The subscription that the customer is on.',
    aliases: ['subscription', 'subscription_plan', 'tier'],
    category: 'account',
  },
  {
    name: 'contact_email',
    description: 'The address for replies and account notices.',
    aliases: ['email', 'email_address'],
    category: 'identity',
    confirm: 'review',
  },
  {
    name: 'shipping_address',
    description: 'Where orders are sent.',
    aliases: ['delivery_address'],
    category: 'identity',
    verbatim: true,
    confirm: 'auto',
  },
  {
    name: 'preferred_channel',
    description: 'How the customer likes to be reached.',
    aliases: ['contact_method', 'contact_preference'],
  },
  {
    name: 'product_version',
    description: 'The version that the customer runs.',
    aliases: ['app_version'],
    verbatim: true,
  },
  {
    name: 'open_issue',
    description: 'A problem that is not solved yet.',
    aliases: ['open_issues', 'open_ticket'],
    category: 'issue',
    multi: true,
  },
  {
    name: 'tried_step',
    description: 'A remedy that has been tried already.',
    aliases: ['steps_tried'],
    category: 'issue',
    multi: true,
  },
  {
    name: 'promised_refund',
    description: 'A refund or credit that has been promised.',
    aliases: ['refund'],
    category: 'commitment',
    verbatim: true,
    confirm: 'review',
  },
];

/** Slot schemas to start from, as they would be written in a file. */
export const PRESETS = { assistant, clinical, coding, finance, sales, support };

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as [PresetName, ...PresetName[]];
