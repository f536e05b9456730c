import type { Model } from '../../../schemas/campaign.js';
import { type Endpoint, SIMULATED } from '../../../schemas/endpoint.js';
import type { Spec } from '../spec.js';

export const RULE = '*'.repeat(35);

/** JSON's strings and numbers are Python's too. */
export function pythonLiteral(value: unknown): string {
  if (value === null || value === undefined) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}: ${pythonLiteral(field)}`).join(', ')}}`;
}

function endpointLiteral(endpoint: Endpoint | null, name: string): string {
  const fields = {
    base_url: endpoint && endpoint.baseUrl !== SIMULATED ? endpoint.baseUrl : null,
    key_variable: endpoint?.apiKeyEnv,
    key_header: endpoint?.apiKeyHeader,
    headers: endpoint?.headers ?? {},
    header_variables: endpoint?.headersEnv ?? {},
    timeout: endpoint?.timeoutSeconds ?? 900,
    params: { model: endpoint?.model ?? name, stream: endpoint?.stream ?? false, ...endpoint?.params },
  };
  const lines = Object.entries(fields).map(([field, value]) => `    "${field}": ${pythonLiteral(value)},`);
  return `{\n${lines.join('\n')}\n}`;
}

const ASK = String.raw`
def ask(prompt, image=None, essay=False):
    endpoint = VISION_MODEL if image else MODEL
    address = endpoint["base_url"] or os.environ.get("PROCTOR_BASE_URL")
    if not address:
        raise RuntimeError("No address is recorded for this model. Set PROCTOR_BASE_URL to one.")
    url = urllib.parse.urlsplit(address)
    path = url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"

    content = prompt
    if image:
        kind = "jpeg" if image[0] == 0xFF else "png"
        data_url = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
        content = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": data_url}}]
    params = {**(ESSAY_DECODING if essay else DECODING), **endpoint["params"]}
    body = {name: value for name, value in params.items() if value is not None}
    body["messages"] = [{"role": "user", "content": content}]

    headers = {"Content-Type": "application/json", "User-Agent": "proctor-eval", **endpoint["headers"]}
    headers.update({name: os.environ[variable].strip() for name, variable in endpoint["header_variables"].items()})
    if endpoint["key_variable"]:
        key = os.environ[endpoint["key_variable"]].strip()
        headers[endpoint["key_header"] or "Authorization"] = key if endpoint["key_header"] else f"Bearer {key}"
    request = urllib.request.Request(url._replace(path=path).geturl(), json.dumps(body).encode())
    for name, value in headers.items():
        request.add_unredirected_header(name, value)

    with urllib.request.urlopen(request, timeout=endpoint["timeout"]) as response:
        if response.headers.get_content_type() != "text/event-stream":
            return json.load(response)["choices"][0]["message"]["content"] or ""
        events = [json.loads(line[5:]) for line in response if line.startswith(b"data:") and line[5:].strip() != b"[DONE]"]
    for event in events:
        if event.get("error"):
            raise RuntimeError(event["error"])
    return "".join(choice["delta"].get("content") or "" for event in events for choice in event.get("choices") or [])`;

/** The second cell. It needs Python 3.9 and no package, and names the variables that hold keys. */
export function setUpCode({ name, endpoint, vision, source }: Model, spec: Spec): string {
  const addressless =
    source !== 'endpoint'
      ? '# These outputs were made elsewhere. To ask again, set PROCTOR_BASE_URL or fill in MODEL.\n'
      : endpoint?.baseUrl === SIMULATED
        ? '# A simulated model: start "proctor simulate", and set PROCTOR_BASE_URL to the address that it prints.\n'
        : '';
  return `import base64, json, os, pathlib, urllib.parse, urllib.request
from IPython.display import Image, display

${addressless}MODEL = ${endpointLiteral(endpoint, name)}
VISION_MODEL = ${typeof vision === 'object' ? endpointLiteral(vision, name) : vision ? 'MODEL' : 'None'}
DECODING = ${pythonLiteral(spec.params)}
ESSAY_DECODING = ${pythonLiteral(spec.essayParams)}

${ASK}`;
}

/** The third cell, after its list of QUESTIONS. */
export const ASK_ALL = `
for question in QUESTIONS:
    image = None
    if "image" in question:
        image = base64.b64decode(question["image"])
    elif "image_file" in question:
        image = pathlib.Path(question["image_file"]).read_bytes()
    print("${RULE}")
    print("题目编号：" + question["number"])
    if image:
        display(Image(data=image))
    print("题目标答：" + question["answer"])
    print("模型输出：" + ask(question["prompt"], image, question.get("essay", False)))
print("${RULE}")`;
