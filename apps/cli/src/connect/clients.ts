import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { Format, Path } from './format.ts';
import { json } from './json-file.ts';
import type { Project } from './project.ts';
import { toml } from './toml-file.ts';

export type Entry = Record<string, unknown>;

/** Where a client keeps its MCP servers and its hooks. */
export interface Places {
  servers: string;
  /** The objects in that file that list servers. */
  lists: Path[];
  hooks?: string;
}

export interface Client {
  title: string;
  format: Format;
  places(project: Project | null): Places;
  /** Its servers are the same in every folder. */
  userLevelOnly?: true;
  /** What it needs in a stdio entry beside the command. */
  stdio?: Entry;
  /** Refers to the key, and never holds it. Absent if the client can only launch programs. */
  http?(url: string, headers: Record<string, string>): Entry;
  /** What `http` refers to, if the client prompts for the key. */
  input?: { id: string } & Entry;
  hook?: { event: string; format: 'hook' | 'cursor'; item(command: string): Entry; version?: number };
  /** What is left for the user to do. */
  next: string;
}

const home = (...path: string[]): string => join(homedir(), ...path);
const applicationData = (): string =>
  process.platform === 'win32'
    ? (process.env.APPDATA ?? home('AppData', 'Roaming'))
    : dirname(envPaths('any')[process.platform === 'darwin' ? 'data' : 'config']);

const bearer = (variable: string) => ({ Authorization: `Bearer \${${variable}}` });

const groupedHook: Client['hook'] = {
  event: 'SessionStart',
  format: 'hook',
  item: (command) => ({ hooks: [{ type: 'command', command }] }),
};

function inFolder(folder: string, servers: string, hooks: string, list = 'mcpServers'): Places {
  return { servers: join(folder, servers), lists: [[list]], hooks: join(folder, hooks) };
}

export const CLIENTS = {
  'claude-code': {
    title: 'Claude Code',
    format: json,
    places(project) {
      const moved = process.env.CLAUDE_CONFIG_DIR;
      const servers = join(moved || home(), '.claude.json');
      if (!project) return { servers, lists: [['mcpServers']], hooks: join(moved || home('.claude'), 'settings.json') };
      const folders = [...new Set([project.main, project.root])];
      return {
        servers,
        lists: folders.map((folder) => ['projects', folder.replaceAll('\\', '/'), 'mcpServers']),
        hooks: join(project.root, '.claude', 'settings.local.json'),
      };
    },
    stdio: { type: 'stdio' },
    http: (url, headers) => ({ type: 'http', url, headers: { ...bearer('VAYL_API_KEY'), ...headers } }),
    hook: groupedHook,
    next: 'Start a new session, and check with /mcp.',
  },
  'claude-desktop': {
    title: 'Claude Desktop',
    format: json,
    places: () => ({
      servers: join(applicationData(), 'Claude', 'claude_desktop_config.json'),
      lists: [['mcpServers']],
    }),
    userLevelOnly: true,
    next: 'Quit and reopen it.',
  },
  cursor: {
    title: 'Cursor',
    format: json,
    places: (project) => inFolder(join(project?.root ?? home(), '.cursor'), 'mcp.json', 'hooks.json'),
    stdio: { type: 'stdio' },
    http: (url, headers) => ({ url, headers: { ...bearer('env:VAYL_API_KEY'), ...headers } }),
    hook: { event: 'sessionStart', format: 'cursor', item: (command) => ({ command }), version: 1 },
    next: 'Switch the server on in its MCP settings.',
  },
  vscode: {
    title: 'VS Code',
    format: json,
    places: (project) => ({
      servers: join(project ? join(project.root, '.vscode') : join(applicationData(), 'Code', 'User'), 'mcp.json'),
      lists: [['servers']],
      hooks: join(project ? join(project.root, '.github') : home('.copilot'), 'hooks', 'vayl.json'),
    }),
    stdio: { type: 'stdio' },
    http: (url, headers) => ({ type: 'http', url, headers: { ...bearer('input:vayl-api-key'), ...headers } }),
    input: { id: 'vayl-api-key', type: 'promptString', description: 'Vayl API key', password: true },
    hook: { event: 'SessionStart', format: 'hook', item: (command) => ({ type: 'command', command }) },
    next: 'Run "MCP: List Servers" and start vayl.',
  },
  codex: {
    title: 'Codex',
    format: toml,
    places: (project) =>
      inFolder(
        project ? join(project.root, '.codex') : process.env.CODEX_HOME || home('.codex'),
        'config.toml',
        'hooks.json',
        'mcp_servers',
      ),
    http: (url, headers) => ({ url, bearer_token_env_var: 'VAYL_API_KEY', http_headers: headers }),
    hook: groupedHook,
    next: 'Start a new session, trust the folder, and check with /mcp.',
  },
  gemini: {
    title: 'Gemini CLI',
    format: json,
    places: (project) => inFolder(join(project?.root ?? home(), '.gemini'), 'settings.json', 'settings.json'),
    http: (httpUrl, headers) => ({ httpUrl, headers: { ...bearer('VAYL_API_KEY'), ...headers } }),
    hook: groupedHook,
    next: 'Start a new session at the top of the project, trust the folder, and check with /mcp.',
  },
} satisfies Record<string, Client>;
