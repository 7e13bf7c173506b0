format: 1
title: Should a sealed image end with the cells that are soon replaced?
source: djs (github.com/earendil-works/djs), decision D2057.
question: >
  A script's first new property name reallocates the atom table and the global object's tables. If
  those lie early in the sealed image, the next full collection slides all that follows, and a
  snapshot no longer resembles the image against which it could be delta-encoded. Sealing can put them
  last.
decision: djs adopted it, because small snapshots became 20 times smaller.
rule: >
  The order is worth having if, in a session that replaces those tables, it leaves more of the image
  unchanged. A tenth of the image is required here. In gclab that takes a session with thousands of
  new names, and in djs one.
method: >
  The metric is the fraction of the sealed image's 8-byte words that are still the same, at the same
  offset, after a full collection. djs gave it for its base image; here the image is sealed after a
  sandbox's prelude. djs's sizes under zstd are not tested.
margin: 10%
claims:
  - name: replacing-session
    text: The rise in the fraction of unchanged words from placing those tables last.
    difference: >
      mean(image_unchanged_bytes / image_bytes)[ordered] - mean(image_unchanged_bytes /
      image_bytes)[plain]
    workloads: [5000 names]
    condition: at least 0.1
  - name: gain
    text: >
      Placing those tables last raises the fraction of unchanged words by three quarters of the image.
    difference: >
      mean(image_unchanged_bytes / image_bytes)[ordered] -
      mean(image_unchanged_bytes / image_bytes)[plain]
    published: {one declaration: 0.756}
    decisive: true
  - name: plain
    text: Without that order, little of the image is unchanged.
    share: mean(image_unchanged_bytes / image_bytes)[plain]
    published: {one declaration: 14.7%}
  - name: ordered
    text: With that order, most of the image is unchanged.
    share: mean(image_unchanged_bytes / image_bytes)[ordered]
    published: {one declaration: 90.3%}
  - name: larger-sessions-plain
    text: The unchanged fraction after larger sessions, without that order.
    share: mean(image_unchanged_bytes / image_bytes)[plain]
    workloads: [1000 records, 5000 names]
  - name: larger-sessions-ordered
    text: The unchanged fraction after larger sessions, with that order.
    share: mean(image_unchanged_bytes / image_bytes)[ordered]
    workloads: [1000 records, 5000 names]
discussion: >
  The two figures that differ come from our model. The tables here are sealed with spare capacity,
  so one declaration replaces none of them and the order makes no difference. It matters only once a
  session outgrows them, as one that defines thousands of globals does. Even the plain arm starts
  from a base image that ends with those tables, so no more than the prelude's cells can slide.
