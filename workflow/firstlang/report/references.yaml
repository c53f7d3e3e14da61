# What the write-up may cite. Each entry has BibTeX's fields; authors are "Family, Given".
benjamini1995:
  kind: article
  author: ["Benjamini, Yoav", "Hochberg, Yosef"]
  year: 1995
  title: "Controlling the false discovery rate: a practical and powerful approach to multiple testing"
  journal: "Journal of the Royal Statistical Society: Series B"
  volume: 57
  pages: 289–300
conneau2019:
  kind: misc
  author: ["Conneau, Alexis", "Khandelwal, Kartikay", "Goyal, Naman", "Chaudhary, Vishrav", "Wenzek, Guillaume",
    "Guzmán, Francisco", "Grave, Edouard", "Ott, Myle", "Zettlemoyer, Luke", "Stoyanov, Veselin"]
  year: 2019
  title: Unsupervised cross-lingual representation learning at scale
  howpublished: arXiv:1911.02116
hladka2013:
  kind: misc
  author: ["Hladká, Barbora", "Holub, Martin", "Kríž, Vincent"]
  year: 2013
  title: "Feature engineering in the NLI Shared Task 2013: Charles University submission report"
holm1979:
  kind: article
  author: ["Holm, Sture"]
  year: 1979
  title: A simple sequentially rejective multiple test procedure
  journal: Scandinavian Journal of Statistics
  volume: 6
  pages: 65–70
liu2019:
  kind: misc
  author: ["Liu, Yinhan", "Ott, Myle", "Goyal, Naman", "Du, Jingfei", "Joshi, Mandar", "Chen, Danqi", "Levy, Omer",
    "Lewis, Mike", "Zettlemoyer, Luke", "Stoyanov, Veselin"]
  year: 2019
  title: "RoBERTa: a robustly optimized BERT pretraining approach"
  howpublished: arXiv:1907.11692
molder2021:
  kind: article
  author: ["Mölder, F.", "Jablonski, K. P.", "Letcher, B.", "Hall, M. B.", "Tomkins-Tinch, C. H.", "Sochat, V.",
    "Forster, J.", "Lee, S.", "Twardziok, S. O.", "Kanitz, A.", "Wilm, A.", "Holtgrewe, M.", "Rahmann, S.",
    "Nahnsen, S.", "Köster, J."]
  year: 2021
  title: Sustainable data analysis with Snakemake
  journal: F1000Research
  volume: 10
  pages: 33
nayel2017:
  kind: misc
  author: ["Nayel, Hamada A.", "Shashirekha, H. L."]
  year: 2017
  title: "Mangalore-University@INLI-FIRE-2017: Indian native language identification using support vector machines and
    ensemble approach"
pedregosa2011:
  kind: article
  author: ["Pedregosa, F.", "Varoquaux, G.", "Gramfort, A.", "Michel, V.", "Thirion, B.", "Grisel, O.", "Blondel, M.",
    "Prettenhofer, P.", "Weiss, R.", "Dubourg, V.", "Vanderplas, J.", "Passos, A.", "Cournapeau, D.", "Brucher, M.",
    "Perrot, M.", "Duchesnay, E."]
  year: 2011
  title: "Scikit-learn: machine learning in Python"
  journal: Journal of Machine Learning Research
  volume: 12
  pages: 2825–2830
qi2020:
  kind: inproceedings
  author: ["Qi, Peng", "Zhang, Yuhao", "Zhang, Yuhui", "Bolton, Jason", "Manning, Christopher D."]
  year: 2020
  title: "Stanza: a Python natural language processing toolkit for many human languages"
  booktitle: "Proceedings of the 58th Annual Meeting of the Association for Computational Linguistics: System
    Demonstrations"
