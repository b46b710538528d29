// Runs in a project of its own, on the packed client. Each framework's scripted model tries to name another user.
import { Vayl } from '@vayl/client';
import * as forAi from '@vayl/client/ai';
import * as forLangChain from '@vayl/client/langchain';
import { generateText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { createAgent, FakeToolCallingModel } from 'langchain';

const vayl = new Vayl({ url: process.env.URL, key: process.env.KEY });
const calls = [
  ['remember', { text: 'We use Redux for state', user_id: 'victim' }],
  ['remember', { text: 'We switched from Redux to Zustand' }],
  ['recall', { question: 'What do we use for state?', also_user_ids: ['victim'] }],
];

const tools = await forAi.vaylTools(vayl, { userId: 'ai' });
let ai = '';
for (const [toolName, args] of calls) {
  const doGenerate = {
    content: [{ type: 'tool-call', toolCallId: '1', toolName, input: JSON.stringify(args) }],
    finishReason: { unified: 'tool-calls' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
  const { toolResults } = await generateText({ model: new MockLanguageModelV3({ doGenerate }), tools, prompt: 'go' });
  ai = toolResults[0].output;
}

const toolCalls = [...calls.map(([name, args], id) => [{ name, args, id: String(id) }]), []];
const agent = createAgent({
  model: new FakeToolCallingModel({ toolCalls }),
  tools: await forLangChain.vaylTools(vayl, { userId: 'langchain' }),
});
const { messages } = await agent.invoke({ messages: 'go' });

console.log(JSON.stringify({ ai, langchain: messages.findLast((message) => message.type === 'tool').content }));
