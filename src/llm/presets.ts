export interface Preset {
  id: string;
  name: string;
  baseUrl: string;
  needsKey: boolean;
  /** Where the provider hands out keys. */
  keyUrl?: string;
  /** For a provider with two, whose keys do not cross. */
  region?: { name: 'china' | 'international'; otherId: string };
}

function hosted(id: string, name: string, baseUrl: string, keyUrl: string): Preset {
  return { id, name, baseUrl, needsKey: true, keyUrl };
}

function inRegions(china: Preset, international: Preset): Preset[] {
  return [
    { ...china, region: { name: 'china', otherId: international.id } },
    { ...international, region: { name: 'international', otherId: china.id } },
  ];
}

function local(id: string, name: string, port: number): Preset {
  return { id, name, baseUrl: `http://localhost:${port}/v1`, needsKey: false };
}

/** No model names: they go stale within months, and the endpoint lists its own. */
export const PRESETS: Preset[] = [
  hosted('openai', 'OpenAI', 'https://api.openai.com/v1', 'https://platform.openai.com/api-keys'),
  hosted('anthropic', 'Anthropic', 'https://api.anthropic.com/v1', 'https://console.anthropic.com/settings/keys'),
  hosted(
    'gemini',
    'Google Gemini',
    'https://generativelanguage.googleapis.com/v1beta/openai',
    'https://aistudio.google.com/apikey',
  ),
  hosted('deepseek', 'DeepSeek', 'https://api.deepseek.com', 'https://platform.deepseek.com/api_keys'),
  ...inRegions(
    hosted('qwen', 'Qwen', 'https://dashscope.aliyuncs.com/compatible-mode/v1', 'https://bailian.console.aliyun.com'),
    hosted(
      'qwen-intl',
      'Qwen',
      'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
      'https://modelstudio.console.alibabacloud.com',
    ),
  ),
  ...inRegions(
    hosted(
      'moonshot-cn',
      'Moonshot Kimi',
      'https://api.moonshot.cn/v1',
      'https://platform.moonshot.cn/console/api-keys',
    ),
    hosted('moonshot', 'Moonshot Kimi', 'https://api.moonshot.ai/v1', 'https://platform.moonshot.ai/console/api-keys'),
  ),
  ...inRegions(
    hosted('zhipu', 'Zhipu GLM', 'https://open.bigmodel.cn/api/paas/v4', 'https://open.bigmodel.cn/usercenter/apikeys'),
    hosted('zai', 'Z.ai GLM', 'https://api.z.ai/api/paas/v4', 'https://z.ai/manage-apikey/apikey-list'),
  ),
  hosted('openrouter', 'OpenRouter', 'https://openrouter.ai/api/v1', 'https://openrouter.ai/keys'),
  hosted('groq', 'Groq', 'https://api.groq.com/openai/v1', 'https://console.groq.com/keys'),
  hosted('azure', 'Azure OpenAI', 'https://{resource}.openai.azure.com/openai/v1', 'https://portal.azure.com'),
  local('ollama', 'Ollama', 11434),
  local('lmstudio', 'LM Studio', 1234),
  local('llamacpp', 'llama.cpp', 8080),
  local('vllm', 'vLLM', 8000),
];

export function otherRegionOf(origin: string): Preset | undefined {
  const preset = PRESETS.find(({ baseUrl }) => baseUrl.startsWith(`${origin}/`));
  return PRESETS.find(({ id }) => id === preset?.region?.otherId);
}
