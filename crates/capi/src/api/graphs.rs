//! Graphs as a whole: their life, edges and conditions.

use std::sync::Arc;

use anywarp_abi::*;
use anywarp_runtime::graph::{Action, Graph, NodeId};

use crate::call::Call;

pub use self::{
    add_edges as cudaGraphAddDependencies, add_edges as cuGraphAddDependencies_v2,
    cudaGraphClone as cuGraphClone, cudaGraphCreate as cuGraphCreate,
    cudaGraphDebugDotPrint as cuGraphDebugDotPrint, cudaGraphDestroy as cuGraphDestroy,
    cudaGraphDestroyNode as cuGraphDestroyNode, cudaGraphGetNodes as cuGraphGetNodes,
    cudaGraphGetRootNodes as cuGraphGetRootNodes,
    cudaGraphNodeFindInClone as cuGraphNodeFindInClone, cudaGraphNodeGetType as cuGraphNodeGetType,
    get_dependencies as cudaGraphNodeGetDependencies,
    get_dependencies as cuGraphNodeGetDependencies_v2,
    get_dependents as cudaGraphNodeGetDependentNodes,
    get_dependents as cuGraphNodeGetDependentNodes_v2, get_edges as cudaGraphGetEdges,
    get_edges as cuGraphGetEdges_v2, remove_edges as cudaGraphRemoveDependencies,
    remove_edges as cuGraphRemoveDependencies_v2,
};

pub(super) fn graph(call: &Call, handle: u64) -> Result<Arc<Graph>> {
    call.runtime()?.objects.graphs.argument(handle)
}

pub fn cudaGraphCreate(call: &Call, out: Ptr<u64>, flags: u32) -> Result {
    require(flags == 0)?;
    out.required()?.write(Graph::create(call.runtime()?).handle)
}

pub fn cudaGraphDestroy(call: &Call, handle: u64) -> Result {
    graph(call, handle)?.destroy()
}

pub fn cudaGraphClone(call: &Call, out: Ptr<u64>, original: u64) -> Result {
    out.required()?.write(graph(call, original)?.duplicate()?.handle)
}

pub fn cudaGraphNodeFindInClone(
    call: &Call,
    out: Ptr<u64>,
    original: NodeId,
    clone: u64,
) -> Result {
    out.write(graph(call, clone)?.clone_of(original)?)
}

pub fn cudaGraphNodeGetType(call: &Call, node: NodeId, out: Ptr<u32>) -> Result {
    out.write(call.runtime()?.with_node(node, |node| Ok(node.action.node_type()))?)
}

pub fn cudaGraphDestroyNode(call: &Call, node: NodeId) -> Result {
    let runtime = call.runtime()?;
    runtime.with_node(node, |it| {
        require(!matches!(it.action, Action::Allocate(_) | Action::Free(_)))
    })?;
    runtime.graph_of(node)?.remove(node)
}

pub fn cudaGraphDebugDotPrint(call: &Call, handle: u64, path: Ptr<u8>, _flags: u32) -> Result {
    let dot = graph(call, handle)?.to_dot();
    std::fs::write(anywarp_os::files::text(path.c_string()?), dot).or(Err(Error::OperatingSystem))
}

/// Gives the length of a list if `out` is null; else fills `count` places, the spare ones with
/// zeros, and gives how many are used.
fn write_list<E: Copy + Default>(
    list: &[NodeId],
    out: Ptr<u64>,
    edges: Ptr<E>,
    count: Ptr<u64>,
) -> Result {
    if out.is_null() {
        return count.write(list.len() as u64);
    }
    let room = count.read()? as usize;
    out.write_all(list.iter().copied().chain(std::iter::repeat(0)).take(room))?;
    if !edges.is_null() {
        edges.write_all(std::iter::repeat_n(E::default(), room))?;
    }
    count.write(room.min(list.len()) as u64)
}

const NO_EDGE_DATA: Ptr<cudaGraphEdgeData> = Ptr::NULL;

pub fn cudaGraphGetNodes(call: &Call, handle: u64, out: Ptr<u64>, count: Ptr<u64>) -> Result {
    write_list(&graph(call, handle)?.nodes(), out, NO_EDGE_DATA, count)
}

pub fn cudaGraphGetRootNodes(call: &Call, handle: u64, out: Ptr<u64>, count: Ptr<u64>) -> Result {
    write_list(&graph(call, handle)?.roots(), out, NO_EDGE_DATA, count)
}

pub fn get_edges<E: Copy + Default>(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    edges: Ptr<E>,
    count: Ptr<u64>,
) -> Result {
    require(from.is_null() == to.is_null())?;
    let (sources, targets): (Vec<_>, Vec<_>) = graph(call, handle)?.edges().into_iter().unzip();
    let room = count.read()?;
    write_list(&sources, from, edges, count)?;
    count.write(room)?;
    write_list(&targets, to, edges, count)
}

pub fn get_dependencies<E: Copy + Default>(
    call: &Call,
    node: NodeId,
    out: Ptr<u64>,
    edges: Ptr<E>,
    count: Ptr<u64>,
) -> Result {
    write_list(
        &call.runtime()?.with_node(node, |node| Ok(node.dependencies().to_vec()))?,
        out,
        edges,
        count,
    )
}

pub fn get_dependents<E: Copy + Default>(
    call: &Call,
    node: NodeId,
    out: Ptr<u64>,
    edges: Ptr<E>,
    count: Ptr<u64>,
) -> Result {
    let all = call.runtime()?.graph_of(node)?.edges().into_iter();
    let dependents: Vec<_> = all.filter(|(from, _)| *from == node).map(|(_, to)| to).collect();
    write_list(&dependents, out, edges, count)
}

pub fn cuGraphGetEdges(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    count: Ptr<u64>,
) -> Result {
    get_edges(call, handle, from, to, NO_EDGE_DATA, count)
}

pub fn cuGraphNodeGetDependencies(
    call: &Call,
    node: NodeId,
    out: Ptr<u64>,
    count: Ptr<u64>,
) -> Result {
    get_dependencies(call, node, out, NO_EDGE_DATA, count)
}

pub fn cuGraphNodeGetDependentNodes(
    call: &Call,
    node: NodeId,
    out: Ptr<u64>,
    count: Ptr<u64>,
) -> Result {
    get_dependents(call, node, out, NO_EDGE_DATA, count)
}

fn set_edges(
    call: &Call,
    handle: u64,
    [from, to]: [Ptr<u64>; 2],
    count: u64,
    is_present: bool,
) -> Result {
    let graph = graph(call, handle)?;
    let mut edges = from.read_all(count)?.into_iter().zip(to.read_all(count)?);
    edges.try_for_each(|(from, to)| graph.set_edge(from, to, is_present))
}

pub fn cuGraphAddDependencies(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    count: u64,
) -> Result {
    set_edges(call, handle, [from, to], count, true)
}

pub fn cuGraphRemoveDependencies(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    count: u64,
) -> Result {
    set_edges(call, handle, [from, to], count, false)
}

pub fn add_edges<E>(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    _edges: Ptr<E>,
    count: u64,
) -> Result {
    set_edges(call, handle, [from, to], count, true)
}

pub fn remove_edges<E>(
    call: &Call,
    handle: u64,
    from: Ptr<u64>,
    to: Ptr<u64>,
    _edges: Ptr<E>,
    count: u64,
) -> Result {
    set_edges(call, handle, [from, to], count, false)
}

pub fn cudaGraphConditionalHandleCreate(
    call: &Call,
    out: Ptr<u64>,
    handle: u64,
    default: u32,
    flags: u32,
) -> Result {
    require(flags <= cudaGraphCondAssignDefault)?;
    out.required()?.write(graph(call, handle)?.add_condition((flags != 0).then_some(default)))
}

pub fn cuGraphConditionalHandleCreate(
    call: &Call,
    out: Ptr<u64>,
    handle: u64,
    context: u64,
    default: u32,
    flags: u32,
) -> Result {
    call.context_or_current(context)?;
    cudaGraphConditionalHandleCreate(call, out, handle, default, flags)
}
