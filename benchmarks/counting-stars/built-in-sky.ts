import { pick, seededRandom } from '../../schemas/random.js';
import type { Language } from './prompts.js';

const words = (list: string): string[] => list.split('|');

const ENGLISH = [
  words(
    'At dawn|By noon|After the rain|Late in the autumn|On market day|Before the thaw|Towards evening|That winter|All through the harvest|Once the fog had lifted|In a dry year|Long afterwards',
  ),
  words(
    'the ferryman|a young surveyor|the miller|an old beekeeper|the schoolteacher|a travelling potter|the harbour clerk|her brother|the night baker|a mapmaker|the orchard keeper|a tired courier',
  ),
  words(
    'mended|measured|painted|borrowed|inspected|sketched|carried off|asked about|dried out|bargained for|labelled|put away',
  ),
  words(
    'the copper kettle|a torn sail|the garden gate|some barley sacks|a cracked bell|the spare oars|an empty hive|the parish ledger|a roll of linen|the cellar door|a crate of pears|the weather vane',
  ),
  words(
    'beside the canal|behind the granary|under the walnut tree|near the salt marsh|at the upper bridge|in the empty workshop|along the towpath|outside the inn|below the quarry|on the far bank',
  ),
  words(
    'and nobody thought it strange.|while the neighbours argued about the road.|because the wind had turned.|though the light was poor.|and then walked home by the fields.|as had long been the custom.|without saying why.|until the church clock struck.\n',
  ),
];

const CHINESE = [
  words(
    '天刚亮的时候，|晌午过后，|雨停以后，|入秋那阵子，|赶集的日子，|开春之前，|临近黄昏，|那年冬天，|麦收时节，|雾散了，|旱季里，|过了许久，',
  ),
  words(
    '摆渡的老人|年轻的木匠|磨坊主|养蜂人|教书先生|外乡的陶工|码头的账房|她的兄长|卖豆腐的|画地图的人|看果园的|疲惫的信使',
  ),
  words(
    '在运河边|在粮仓后面|在核桃树下|在盐滩附近|在石桥上|在空作坊里|沿着河堤|在客栈门外|在采石场下|在对岸',
  ),
  words('修好了|量了量|漆过了|借走了|查看了|描下了|搬开了|问起了|晾干了|买下了|清点了|收起了'),
  words(
    '那把铜壶，|破旧的船帆，|园子的木门，|几袋大麦，|裂了缝的钟，|备用的船桨，|空着的蜂箱，|村里的账簿，|整匹麻布，|地窖的盖板，|满筐的梨，|屋顶的风标，',
  ),
  words(
    '谁也不觉得奇怪。|邻居们还在争论修路的事。|因为风向变了。|尽管光线很暗。|随后顺着田埂回了家。|这是多年的老规矩。|却没有说明缘故。|直到远处传来更声。',
  ),
];

/** Endless sentences without a digit or a star. They are more uniform than real prose, so scores on them run high. */
export function builtInSky(language: Language, characters: number): string {
  const random = seededRandom('sky', language);
  const [slots, space] = language === 'zh' ? [CHINESE, ''] : [ENGLISH, ' '];
  let text = '';
  while (text.length < characters) {
    const sentence = slots.map((options) => pick(options, random)).join(space);
    text += sentence.endsWith('\n') ? sentence : sentence + space;
  }
  return text;
}
