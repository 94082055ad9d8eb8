# Nussenbaum et al., graph learning. The authors' files are downloaded on the first run: see ../README.md.
seed: 1
study:
  title: A reanalysis of graph learning (Nussenbaum et al.)
  material:
    graph: [
      # Three communities of five nodes, and the three edges between them.
      [1, 2], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], [2, 5], [3, 4], [3, 5],
      [6, 7], [6, 9], [6, 10], [7, 8], [7, 9], [7, 10], [8, 9], [8, 10], [9, 10],
      [11, 13], [11, 14], [11, 15], [12, 13], [12, 14], [12, 15], [13, 14], [13, 15], [14, 15],
      [4, 6], [8, 12], [11, 5],
    ]
    assignment: planet_map # each person's picture for nodes 1 to 15
  conditions:
    columns:
      crossing: "'between' if community != lag(community) else 'within'"
  exclude:
    - {rule: accuracy, min: 0.75}
    - {rule: errors}
    - {rule: where, when: rt <= 200, name: fast, description: RTs of 200 ms or less}
    - {rule: first_trials}
  curves:
    rt: {within: [block, crossing]}
  anovas:
    nussenbaum_rt:
      title: RT within and between communities
      within: [block, crossing]
      contrasts: [{factor: crossing, by: block}]
  learners:
    key: learning_correct_response
  data:
    files: data/graph_learning_*.csv
    # The keys answer a question about the picture, and have nothing to do with the sequence.
    columns: {subject: subject_id, trial: trial_index, stimulus: planet, response: key_press}
    where: block in ['learnblock1', 'learnblock2']
    download:
      url: https://raw.githubusercontent.com/katenuss/dev-graph-learning/68d7e254e761eafc8158b5adeff63de21351ac47/data/sub_data/{name}
      checksums:
        graph_learning_14084.csv: 6b98dbefaf626580306635a612031d2a01f3b55fb73323b0c84417f5466289b2
        graph_learning_14085.csv: 482476bcf90680dc955df98ae2d334b728f94d139fc202806598f731b763765b
        graph_learning_14086.csv: 36958c8feaf129dd70a5559225f35e03a62b0764a944c221c0bf4d7560174ff8
        graph_learning_14087.csv: e703dec8e5a607f3f3497dfcb6851266fd9891dff68fa890dc221a3cbf1da6cd
        graph_learning_14089.csv: 7188f92ddf707dbb8f14a21cb756521ab1d857e7a3945783d3199de6fb3cd965
        graph_learning_14090.csv: 693ca122a50c983247308e8d788ea7fd0757a19e6b9037b91f5ea2a32407bb7a
        graph_learning_14091.csv: 7d8e1c79ce274c1663a9c6525c273d362637521feaee4e14e840aab44bb9fdd2
        graph_learning_14092.csv: 75edfafee3bdc4e68a4155e7862849ad1922ef04f36e63125c84da19ae53f793
        graph_learning_14093.csv: 48c6b08db7e9205830aae0a691db3b7a7f18969e1aad38b7e4434bbcd026dd61
        graph_learning_14094.csv: 757412d19b206c1487ffa1dcb4763e4719d5a0a43cb14cd223484e27a26adf34
        graph_learning_14095.csv: 1537a0aecc3232991d3dd880a5b6cd4116aba36636919f4c709e3aa0ab93b8b0
        graph_learning_14151.csv: 19c699b9bce9e12e5ea06c6224a9ea27d1afbdd00ef47380b3af609b58a51277
        graph_learning_14152.csv: 4ad16ae0bf1c8063b1c62dd6c92c74c8f9a937c827c35e5cc024bcf98b53bc92
        graph_learning_14153.csv: 50848d507c7a920538994e04f3f88b863b6f66708cf365ca9591ebd36ff9316c
        graph_learning_14154.csv: e1d25167364bf9a0b805581db5494e1041117a7c7b5e59a9e63048b65f8060e8
        graph_learning_14155.csv: aacd574e9e86205f3421c4302c12aff850fad08270a10561ef8bd37455831de4
        graph_learning_14156.csv: 7d100c5e067267a632c7225f836847ef7ccf862333fbcbf1311a420c441550f8
        graph_learning_14157.csv: 07826e70d2025858bc07850d99f0f56926473e15d00c83f8174b0c89b128522d
        graph_learning_14214.csv: 28db2dd344e799dcb24052220b2f20c32ce995083b8ff78cf53c377ba9ac1791
        graph_learning_14222.csv: ac650f3c7c0266265a0be74a10621b81252537754ab69362a4b08b8bd688da33
        graph_learning_14223.csv: 6f0c52ba06ef7325cbfb187f0cbbbb4117e8a2fc97c1b113322873b34fd6fd20
        graph_learning_14224.csv: 59b7946de324a2b27ba3b2c4ab09993343d4650257379d05e15092f0deb1b680
        graph_learning_14225.csv: 5754e98b007d739a9cde641c7ff5b703dd8b44321927bdfee3a253a341094cac
        graph_learning_14243.csv: 637131109540d14ecba54b2886bae236c95bba0e966416d8a9d5f24584fd1999
        graph_learning_14244.csv: 3e26822987b949a917691736502ada7386bad6d5764c610d4666a0f1607c21f3
        graph_learning_14245.csv: 6fd6423819f4bea3dc89bcdb6d7fa530cd03208ccdf78d43b0bdabdc5858fd59
        graph_learning_14263.csv: 20af0eb147126ad66201feb28c62317ba7853dc9a003951cc7a8a9b4454dfa42
        graph_learning_14264.csv: e5bef0c23aa7b33e6a2d484cf57bc658102b43eddf59e7e0bbdd5b4823d3fa4a
        graph_learning_14265.csv: 67917a0881c41c0e2a1d69db4a8aa05292cce3d16099b8720a114dfcc08d65fc
        graph_learning_14266.csv: fe7be5feb05d3b3edf2263ca16c198ba4d0ddbe9a532979b8c48bdb7ba30c971
        graph_learning_14267.csv: d7818701912eef1a7300aec740665ba0909c2a30a14672028028b8df7d5c5871
        graph_learning_14268.csv: e84f698699c722e5998c768c577a69eb6f17430e63ca2ff73fa13cdcb93eb403
        graph_learning_14269.csv: 5d0e47aaa1cfa4d6c4cbd877257bccfa3f71f989785ce0c78011922c88e6dad7
        graph_learning_14270.csv: 697eb9364c18cf8c0d13aea94c089c95690e7f82e9d1032febfc1b90691ad209
        graph_learning_14347.csv: c1557931151a090d313587d59320527983805b761cc90d975f6367b5cd971de6
        graph_learning_14348.csv: cf30f1a392e321d25793362413b25b2a158ebdb990c2eedab3e8a82421163868
        graph_learning_14349.csv: 5bf65bcbd6a179ac2c7b37301766f48dd3311d44f8f0bdf5367d5222d95ae265
        graph_learning_14394.csv: 9700edb7dd037885cc14624ccd0649bb6353095e7582890023db5f3e9d27fcdf
        graph_learning_14395.csv: d9227e12f2331cf36383ce862615f3bc428ad5e01665e36f8a29b1c6da103ceb
        graph_learning_14396.csv: 778e11d10c9a1fb92d58952041cf021b693480580a9eba5f2f17d42326e8c772
        graph_learning_14397.csv: 2650105d8553a6bf18767f724868e037b2778b7aaee790c36b29e28d755e4ada
        graph_learning_14398.csv: b2e4a8f86271c5a365f25dda9c359b256d7277f0450fc7713a4e59fa81a9bea3
        graph_learning_14401.csv: 45f875f34ac683c2e2ad0a2fde07703657f7e3381158babaf0debf4799fe6570
        graph_learning_14402.csv: fdfe68e262d12678d9e58dea6c6dececf872e93fc3d1dade54dd1d16a24d91fe
        graph_learning_14411.csv: dba6e3cfe12d6ff1a9cb3dc473d69fb5bd0d69c485c5e706dc919ee6373082af
        graph_learning_14412.csv: 686889b93004bd52471216185c4e74fc3c2dace4f7c3b1a8fa382e9c12811359
        graph_learning_14414.csv: cd227482d17bd29c1c30eef92d872a98cd40fa7254debb039c90543345a27865
        graph_learning_14415.csv: 3c76cba1f3660f60779802128a059f2e52ed2140981bd3f0d77d4aa9db87272b
        graph_learning_14416.csv: 7f85d524ce975d9c1f6f9ded9911bb2debd13dcccd447b5f1307ffd61f070437
        graph_learning_14417.csv: dd3fc334db6f4b99c579e371783961ecab4c463041f6ada90b975046a5d1a799
        graph_learning_14458.csv: 8591fda6946af8d0ccd076de477ee2aecbf5bd73d73deac2e92434f9b35990ed
        graph_learning_14460.csv: 9f3ea42d6c2d38c0a92fd8e7fcbc5e95387d99bc53ee965c30e770ae2e39dc92
        graph_learning_14463.csv: d45407e545649d23621516bb94a6b01423db8a2de41111e65836f7124d30fd26
        graph_learning_14464.csv: ae9e850d2c579a81367e4242af57fafccc18b6430dcbd5f8255f7e635611451b
        graph_learning_14477.csv: 290e230495919d70c1eba3842474dd1c6512ddd7f8be212f94986256942191ab
        graph_learning_14478.csv: 004e5a250aad9bdec71a3c3f9ee8347e1010defa7706d2c0d5a6788b33b7e5b1
        graph_learning_14479.csv: b64bb20fb6506359c3fc6a05683b54c56037f85c265ba72e42c62028bd0a4e80
        graph_learning_14481.csv: 58685c137788fe7a106dd26609fd5138ca46151c4424555e48aadbdd0fbc08f9
        graph_learning_14515.csv: 241af91f6af8734c2e4444f37fca061ab64f8dadd9d3c250c88edb257d4a5839
        graph_learning_14517.csv: d825dd8c5904f722949f6158e2fee99c2695fa9dd4711770c478f281b5e24346
        graph_learning_14518.csv: 15d931e54b18d6a6760999dcf72c4ec8a21a4e7a07bac55311370183938536b1
        graph_learning_14519.csv: 7e5a32d85cedb74e6c014b4b78aeabdbeabc0eb4417325e43da82015857f027c
        graph_learning_14611.csv: 866c9207d1d849e0edcc6af7aae30b31464cf8bf0985d1d16911e17ce573b9dd
        graph_learning_14612.csv: 026ea9ed69e23b06626aa625539b0191c5963199eccd8dc2a109a63ee1af9b40
        graph_learning_14613.csv: 50ce5cb49653bdff5ff55697c53f92247f359b140d95b4706ca98cc694b83b63
        graph_learning_14614.csv: be7e6c6ee0500f3bcca1044a540504211787132337eba1b54a10d6a09c8e01b1
        graph_learning_14615.csv: f4ea75b2c0b26a68379b7a8e8cb0f374f0e632a1faee201218f861ba34a113c9
        graph_learning_14619.csv: 231c05c677e2cdd453054441abf00960932511ef50166303a24f099063ff06b2
        graph_learning_14620.csv: d3a926c6f73b192e987c6b49f169e41af189917364686015af17f36205d5fd9c
        graph_learning_14651.csv: 27a54af4a3fdeaf308cacf2ff1c79d9bdfd8cfb0c66b7a66db5b11fbfa8ff902
        graph_learning_14652.csv: be5547a5454fe8327b91655db7e193bd87903531410e72cc416df96e83d4a7ea
        graph_learning_14653.csv: 6f377e6da3843aa488cd0eddb18f035e66aa3965c34e2c416b866f84092b64b1
        graph_learning_14674.csv: 435002c5f64304c74a4a565ff943c302c9f7547aafcf1ca67966e71451b48d7b
        graph_learning_14675.csv: 59567a18ddeba6e56d1603142f45e6d10b01d54960d1831105aa65ec7ab0e66a
        graph_learning_14676.csv: 6509b7a4fdccd1ceb9c1e5e4ae6745399b219e1cc6183e5144132d7a5fc03452
        graph_learning_14689.csv: e19903db5cddd7fa3d3264c4810d9223de79abff29b197a7eee7b6c6e327b662
        graph_learning_14690.csv: f68cc22a3660eedd9a3e91923d2ebd4b74036e838f1a8cd0042c000b95a61070
        graph_learning_14700.csv: 6032d4919b89711ee512d1daf9fb2d135bfef5aa6231dd862a9d577cc710460c
        graph_learning_14701.csv: 8f61fc8666d39a24028441706ddecc4eb25a7e0398a9c4de228b5df8221ebc5f
        graph_learning_14702.csv: e41c7dc646733f4d35478fbd563a3639f137e834b4f98fc960cd9ed01da86ba4
        graph_learning_14717.csv: 2e4a92ba5905b4ba971aba6ea822485ca5581ca90630ed6f038fccc3bb2c777c
        graph_learning_14718.csv: 260ab32f3515a9f1ab03ab2ec1bb0a5824dd2b880fc45ebd420fc97711150926
        graph_learning_14719.csv: 8b598410f1e158e28e938f8c79a7074473ce6f79cedf780e8bc12e644aed25a9
        graph_learning_14810.csv: f8d14012fca195742eec5b46099a067fc07364f118cc035bb1494aa1658893c8
        graph_learning_14812.csv: 52d8508db04824b8b87851909a73a0d8e6b0d6e90fe5d4bf5d73956f1f420ef2
        graph_learning_14814.csv: 1fa63a90cfe58b245fae4fd5b346daf14c9a4e41159239800a8a1f228ec87351
        graph_learning_14815.csv: abf540d0aec4061d1420fa07aea969ced3a3f388cd38dc9b54cabfa6915d3db7
        graph_learning_14816.csv: 60c7268710360039aefebd3e51aaae81d9ab644b1b2cef30146d97f9e308572c
        graph_learning_14817.csv: dcb10c63803acd9f04437d26254caec09783d43a5bb87f943e135387fbbae6ba
        graph_learning_14818.csv: b9e43a0abaf9bfafe12b1467bc56147315b0f3f6ae42c986cf7b14852851fd8d
        graph_learning_14819.csv: 37e9085592712cc6c1d6309cf69c8213fc16b15117ad0db3218cfdb2fc8a03ce
        graph_learning_14820.csv: ed047c80a47a32bff08c7287f701c93ddbfeba7fa19533a135e86a9a069e9c1d
        graph_learning_14821.csv: cc50b8fc0aa14a9415b213ca40596e5b5be83902f6723ba89f85f5c1899a228c
        graph_learning_14822.csv: d07a9a09b33be03884bb326cad218e83c3e398dd044ec325476c144f8faaafc9
        graph_learning_14824.csv: a6dac2dd33b19bfd17a8711dffc89cd4ac218bba80debd448c76ef989c72a1d7
        graph_learning_14825.csv: 0eb99501daa1153c80779bdd757d8e8f5382d6eb3855c2c11c525cf770f9ff65
        graph_learning_14826.csv: 9da5d9dd0e7f0339966fc97d538648c46ba85f2ee669dd983a94e25c671f28dd
        graph_learning_14827.csv: 0a54f70a19f05c27bf47b94d7f3c4a203112b2f8e295ebff218bcb0180871306
        graph_learning_14828.csv: 9f02be9d3a1a469b7618b056f5f49540d19eaeb2bc5ebadacbf59b86266a772b
        graph_learning_14829.csv: 69964c45cd313e56dcca97eaff72761b46f02e7863a61349e6883f50e0b6eccd
        graph_learning_14927.csv: 6a05944162f91a30a4b3957a4fb592dd1a1dd15af8a54e0729538fba25766fb4
        graph_learning_14928.csv: 8ac875e21e89e198dd641ccbde33ba8e6b04906b003ff96e0a97598b8ad2e61f
        graph_learning_14929.csv: 8589a3e7bf1ebd5c8f8bfdf1c1d5b68faafa113e283c3fa5f62fa647c4fc5b7a
        graph_learning_14930.csv: f244077dfeff31517e16678b7e0be5a545dfaa6e02c22df1eb68f30e113093a0
        graph_learning_14966.csv: b298566156a4f0c6c445549de40f0661b56ba2c7d7dad0432d976db9617d7497
        graph_learning_14967.csv: fff13a02fe650eef0d8aea5b7e8f21479d499b9bab59d9856daaeda9f03a93de
        graph_learning_14968.csv: 3806024af349fcdea38aa99a70aeea51c85cf127519dde56b098f47dc3d521db
        graph_learning_14969.csv: 71a0d1221184b83294e30d289b484407c67ef5c89ea6eff224e1c81cc56a42f4
        graph_learning_14977.csv: 313400edec0dafce24118cf261fba3f0c8f5eae99c64687ddd64f7f7be632cd4
        graph_learning_14979.csv: 014947edd83f3eb949e36b5444193115f0dfb49a38d43e5718d0810c058b5351
        graph_learning_14981.csv: 3e4b78d28eb610f1f91990bab840043c420a77dba2185528563d03671ed357db
        graph_learning_14984.csv: 29886baf20ab1421f23997ea9ca7660a84fde7c2f72d80c2b7aa166a24e84098
        graph_learning_14985.csv: c83444247df11d0871006b5c7ee72259357975d9e188e706de250927bb8fb3d2
        graph_learning_14997.csv: f61dc61d67beec97af4e149aa6aa02304169034c9effbdd6a2c06a7403f14d79
        graph_learning_14998.csv: 303734a8d6861dd27870f24a082f33b4ca3fd79409a14b5340159aa7651289c8
        graph_learning_14999.csv: 6c5954273cab2efb4fc84b9daf85557910bc0e9f2fc15c39cd7269163b2f27e4
        graph_learning_15000.csv: 48cff1af76b95290e65d9795a49743375b4e1fa8a5d1bb12680ecb69dd6cd14b
        graph_learning_15001.csv: d26453fe60593680f02d1fd6a13050673c50d356717a9167a2b596b3c3d47663
        graph_learning_15009.csv: 12b18ff5cc7f0e0b0c9a21a669a5d9c841c7de112840e61860d84abb999366b0
        graph_learning_15010.csv: 38cdba1e7fe3815914832767c60895137a097c7e127961efa22a9d090cbc0131
        graph_learning_15011.csv: e4f63de0651228a8ebf2492b020a82b01a78ac6a3291ef0fe8e2ff11c6c4f666
        graph_learning_15032.csv: 70b5d23adbe849116dd832801d7865e887d01c2e4aa6086bfcee7f342cb94b71
        graph_learning_15034.csv: 9a50bb83586b6d06eb2c52a0fa75f0e7cbd9699da350fd371db495ef2581b522
        graph_learning_15035.csv: ad28ec9d1eb6f010e27f1267708dec119e661756166858c8dc004bb701b95f34
        graph_learning_15036.csv: 039cdb692aabb4d71f5a242838c49498bdd5234ea5d57b004a160ac75e43e6d0
        graph_learning_15074.csv: 2bffa5c56aafbe26832b688709edb4c9ea2dca390abb8a4057f40e9128d6ad25
        graph_learning_15137.csv: c30413ed4dd2f56e1f8221b24c6773ecea0b40aede12b9c11abf66e3f1687143
        graph_learning_15138.csv: 8f004a29f5a5cb0cb63ecf37ba862cabd58fde32da80b1f3e560c74d10db40c8
        graph_learning_15139.csv: ca6f583c938efb787e04922cd4322052583bd87efbf9a2ddc0b68a8b9e6771cb
        graph_learning_15140.csv: d062811c11695d6229ed1d8490bab8298879c54dc1e853cda762c97089d33c98
        graph_learning_15141.csv: 7902e24ca5163c0cb4329bdce0a8de48d40df0f75b14b3fd707c4718cb38aa91
        graph_learning_15142.csv: dabb93c5ba932359798690d2dc4311ace312591deb21c93689ac964f62211724
        graph_learning_15143.csv: e8b4fc42a58f9b2ea6699d929b2d23919582a0f45186e2a700a0edb1cfd6e175
        graph_learning_15144.csv: 2fdf85274042053fb07c18adac51b181ff762267b3ab7244f9bba6a1d4cbfda1
        graph_learning_15146.csv: 299be6b46d7ac548175aae639b16ebd4eedfd8452a70a66821b183940c681ed7
        graph_learning_15147.csv: 794675727b9ccfab14c0431e99937176687e835cdc623b18d3e349d44444fb39
        graph_learning_15160.csv: 01d9ca4393c09aab5db224dd4dbdc101f7d4d57aa53d71cf7a3eff65c0c3b1c2
        graph_learning_15203.csv: 511ea37f795170eacba9cc632ee954508c203f8c2dfb686ac4e9629802d87d79
        graph_learning_15205.csv: 55c6edc6b6cce3e053a7e1b2bb65e5e620d88886a1e80e788dae2e5e43dda692
        graph_learning_15206.csv: dcab20324f556dfac3ffceec981137b1010f300e1dda703c9130767f3e1c29ae
        graph_learning_15208.csv: ff9251bcd836c6d6cc4539c1a631a2415366b5e4d2c705d0cfa0198f3eb3b982
        graph_learning_15333.csv: d559b505c60ca532cc642adb10980e509079d442b157fbb844f2da81df6b6854
        graph_learning_15359.csv: 19bc7e0252d4ff57f8876ffcf449d45746aa9e25e6108ad245cbcb03cd9b93c1
        graph_learning_15360.csv: c3f219163591234d0555035fce802e39e9a16f852cc1134dd04dff21999947c9
        graph_learning_15361.csv: 74ff9807899d005021964274777a687944bbaab640dbc027483796fab6b77579
        graph_learning_15362.csv: d570d2d6dfb376204c66c9d75c3b80ea9b9529f5701920acbf66a5d03e29fa29
        graph_learning_15364.csv: 251c6d371bf12306d0968a3313310a87166e31fa6db3811226b2eb1a089640b4
        graph_learning_15421.csv: 54db2debebd7d4406fb609e3af4686ddf9d240896c3ef09b4753a069fd651d34
        graph_learning_15422.csv: 08f2fd6238657558220c31acddd9701ddbda0909ad7e6a4a55be00934366a4d4
        graph_learning_15454.csv: 3bf6241afb9646d6919245303f5927a601698cb3ff96d9529ba0080c50a365fe
        graph_learning_15455.csv: ad009924d7cafa49c64092cd49354dc250a40f215dff783664670d6366a43bba
        graph_learning_15466.csv: df9ef83548dc44623deade10a2709dec2312d98ad5ad41d690a180f9aa25e4b2
        graph_learning_15535.csv: 5fbca69fa4603c2706333b2bb3621868361a142059b1d56e83096b72d21bcb6f
        graph_learning_15536.csv: 974114aa7a87103a3c4d4a6173edcabea52ff3ef6507b5297c43c8dd0919a7a2
        graph_learning_15560.csv: e616e47ec35db2ce84f1232fc64ee0fcf7299949847908ff505864e2f662100f
        graph_learning_15561.csv: 37c87c6d49718962d8ddf00ad1c2fe03bb8422d191e2b1fe35d1f1fed1188867
